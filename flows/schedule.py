"""When a served folder is reviewed."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

from prefect.schedules import Cron, Schedule
from prefect.server.schemas.schedules import CronSchedule
from tzlocal import get_localzone_name

from clausewise.errors import ClausewiseError


def schedule_of(cron: str, zone: str | None) -> tuple[Schedule, datetime]:
    """With its next run. The zone is the machine's unless one is named; Prefect would take UTC."""
    zone = _machine_zone() if zone is None else zone
    if zone not in available_timezones():
        raise ClausewiseError(f"there is no time zone {zone!r}; pass --timezone with a name such as Asia/Shanghai")
    cron = " ".join(cron.split())
    try:
        # A sixth field is seconds to Prefect, though it is a year elsewhere or shifts the other five.
        dates = asyncio.run(CronSchedule(cron=cron, timezone=zone).get_dates(1)) if cron.count(" ") < 5 else []
    except ValueError:
        dates = []
    if not dates:
        raise ClausewiseError(
            f'--cron {cron!r} names no time; give minute, hour, day, month and weekday, as in "0 2 * * *" for 02:00'
        )
    return Cron(cron, timezone=zone), datetime.fromtimestamp(dates[0].timestamp(), ZoneInfo(zone))


def _machine_zone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        raise ClausewiseError("this machine's time zone has no name; pass --timezone, as in Asia/Shanghai") from None

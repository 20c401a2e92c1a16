"""Keep Prefect's server, and the pages that it serves, from reaching beyond this machine."""

from starlette.datastructures import MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Prefect fills this route from GitHub, and has no setting against it.
_FETCHED_FROM_OUTSIDE = "/collections/"
# The UI carries an analytics client and the API's own pages load scripts from a CDN. The browser refuses both.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'; frame-ancestors 'none'"


def enclosed(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({"Content-Security-Policy": _POLICY})
            await send(message)

        if scope["type"] == "http" and _FETCHED_FROM_OUTSIDE in scope["path"]:
            await JSONResponse({"detail": "This server fetches nothing from outside."}, 404)(scope, receive, send)
        else:
            await app(scope, receive, send_with_policy)

    return serve

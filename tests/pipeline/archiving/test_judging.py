from types import SimpleNamespace

import pytest

from clausewise.pipeline.archiving import filing, judging


@pytest.mark.parametrize(("now", "again"), [("smollm2-1.7b", True), ("smollm2-360m", False), ("smollm2-135m", False)])
def test_a_contract_is_read_again_only_by_a_larger_model(archive, now, again):
    archive.add("one.txt", 1)
    archive.batch()
    batch = archive.prepared(model=None)
    [entry], [record] = batch.plan().listing.entries, batch.ledger.under(batch.folder).values()
    review = filing.stored_review(batch, record.sha256, record.options)
    batch.ledger.keep_review(record.sha256, batch.options("smollm2-360m"), judging.to_json(review))
    filing.publish(batch, entry, batch.options("smollm2-360m"), review)
    batch.supply.best = lambda _: SimpleNamespace(name=now)
    assert bool(judging.unjudged(batch, batch.plan())) == again

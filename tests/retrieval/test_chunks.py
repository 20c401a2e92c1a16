from clausewise.extractors.formats import extract
from clausewise.retrieval.chunks import leads_into, make_chunks
from clausewise.settings import Settings


def test_chunks_hold_every_sentence_and_cross_no_clause(supply):
    document = extract(supply, None, Settings())
    spans = [(chunk.citation.start, chunk.citation.end) for chunk in make_chunks(document)]
    assert all(any(start <= s.span.start and s.span.end <= end for start, end in spans) for s in document.sentences)
    assert all(document.clause_at(start) == document.clause_at(end - 1) for start, end in spans)


def test_a_list_item_carries_its_heading_and_its_lead_in(read):
    document = read("1. Limits. Buyer shall not:", "(a) resell the goods; or", "(b) copy them.", "2. Law. Ohio law.")
    opening, first, second, other = make_chunks(document)
    assert second.headings == "Limits > Buyer shall not:"
    assert leads_into(opening, first) and leads_into(opening, second)
    assert not leads_into(first, second) and not leads_into(opening, other)

import pytest

SUBJECTS = ["bolts", "nuts", "pins", "rods", "caps", "keys"]


def pages(margin):
    def page_of(number):
        def draw(page):
            page.insert_text((72, 300), f"{number}. The Supplier shall deliver the {SUBJECTS[number - 1]} on time.")
            margin(page, number)

        return draw

    return [page_of(number) for number in range(1, 7)]


@pytest.mark.parametrize(
    "margin",
    [
        lambda page, n: page.insert_text((72, 800), f"Alder 2031-2033 {n + 40} Birch terms"),
        lambda page, n: page.insert_text((72, 800), f"Source: ALDER MILLS LTD, 10-K, 1/2/2031\n- {n} -"),
        lambda page, n: page.insert_text((72, 400 + 20 * n), f"{n + 10}"),
        lambda page, n: page.insert_text((72, 40), "Parts of this page have been omitted\nand filed separately."),
        lambda page, n: n > 3 and page.insert_text((72, 40), "Statement of work, second edition"),
    ],
)
def test_what_runs_from_page_to_page_stays_out_of_the_text(drawn, margin):
    document = drawn(*pages(margin))
    assert document.text.split("\n") == [
        f"{number}. The Supplier shall deliver the {subject} on time." for number, subject in enumerate(SUBJECTS, 1)
    ]


@pytest.mark.parametrize(
    "line", ["By: /s/ Authorised officer", "The Buyer shall pay for this order within ten days of its delivery."]
)
def test_wording_that_closes_several_pages_is_kept(drawn, line):
    document = drawn(*pages(lambda page, n: n < 5 and page.insert_text((72, 700), line)))
    assert document.text.count(line) == 4


def test_a_sentence_that_resumes_with_a_capital_after_a_page_break_is_whole(drawn):
    rows = ["1. The Supplier shall keep safe and shall not disclose to any other person whatever any of", "the Buyer's"]

    def first(page):
        page.insert_text((72, 700), "\n".join(rows))

    document = drawn(first, lambda page: page.insert_text((72, 100), "Confidential Information that it receives."))
    assert len(document.sentences) == 1


@pytest.mark.parametrize(
    "term", [lambda n: f"Payment days: {15 * n}", lambda n: "Late fee: 5% per month", lambda n: f"Store {7 * n}"]
)
def test_terms_and_data_that_recur_on_every_page_are_kept(drawn, term):
    document = drawn(*pages(lambda page, n: page.insert_text((72, 400), term(n))))
    assert all(term(number) in document.text for number in range(1, 7))


def test_a_centred_figure_that_a_sentence_announces_is_no_page_number(drawn):
    def draw(page):
        page.insert_text((72, 100), "1. The price in dollars is:")
        page.insert_text((288, 125), "950")

    assert "950" in drawn(draw).text


def test_contents_that_repeat_their_title_on_each_page_are_still_contents(drawn):
    def listing(subjects):
        rows = [f"{SUBJECTS.index(subject) + 1}. Supply of {subject} 4" for subject in subjects]
        return lambda page: page.insert_text((72, 60), "\n\n".join(("CONTENTS", *rows)))

    body = "\n\n".join(f"{n}. Supply of {subject}. They are due monthly." for n, subject in enumerate(SUBJECTS, 1))
    document = drawn(
        *(listing(SUBJECTS[at : at + 2]) for at in (0, 2, 4)), lambda page: page.insert_text((72, 99), body)
    )
    assert [clause.label for clause in document.clauses] == ["contents", *"123456"]

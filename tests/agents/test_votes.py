import random

from clausewise.agents.check import REVIEW_EXAM
from clausewise.agents.runner import Answer
from clausewise.agents.votes import score_choices, score_yes_no, shipped_votes
from clausewise.inference.catalogue import LANGUAGE_MODELS

TRUTHS = [True, False] * 15


def test_a_model_that_always_says_yes_earns_no_vote():
    assert not score_yes_no([(Answer("yes", 0.99), truth, 0.5) for truth in TRUTHS]).earned


def test_a_model_that_leans_to_yes_but_tells_them_apart_earns_one():
    vote = score_yes_no([(Answer("yes", 0.99 if truth else 0.6), truth, 0.5) for truth in TRUTHS])
    assert vote.earned
    assert vote.probability(Answer("yes", 0.6)) < 0.2


def test_guessing_does_not_overrule_the_predictor():
    chance = random.Random(0)
    guesses = [(Answer(chance.choice(["yes", "no"]), 0.9), truth, 0.6 if truth else 0.4) for truth in TRUTHS]
    assert not score_yes_no(guesses, against_prior=True).earned


def test_only_confident_choices_count_towards_a_vote():
    right, wrong = (Answer("A", 0.95), "A"), (Answer("B", 0.95), "A")
    assert score_choices([right] * 8 + [(Answer("B", 0.5), "A")] * 8).earned
    assert not score_choices([right] * 8 + [wrong] * 3).earned


def test_the_shipped_scores_were_measured_with_todays_prompts():
    assert all(
        shipped_votes(model.name, "en", REVIEW_EXAM) for model in LANGUAGE_MODELS if model.name.startswith("smollm2")
    )


def test_a_prior_that_leans_one_way_gives_no_vote_to_a_model_that_knows_nothing():
    results = [(Answer("yes", 0.6 + at % 7 / 100 + (at == 0) / 10), at % 5 == 0, 0.7) for at in range(60)]
    vote = score_yes_no(results, against_prior=True)
    assert vote.weight > 0 and vote.right > 0.7 * vote.decided > 30
    assert not vote.earned

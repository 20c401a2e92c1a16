"""Fit the classifier that says which category a question is about, on model-written paraphrases."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from clausewise.evaluation.ranking_questions import written
from clausewise.retrieval.evidence.models import Models
from clausewise.retrieval.evidence.question import read_question
from clausewise.retrieval.evidence.subjects import SubjectModel, nearness, word_features, word_hashes

_FREEDOM = 30.0  # scikit-learn's C
_WEIGHT_OF_WORDS, _RIDGE = 0.5, 0.3


def fit_subjects(models: Models | None, every: int = 1) -> SubjectModel:
    """Logistic regression on words alone; kernel ridge regression when there are embeddings too."""
    paraphrases = {name: lines.strip().splitlines()[::every] for name, lines in written("paraphrases").items()}
    questions = [read_question(line) for lines in paraphrases.values() for line in lines]
    labels = np.repeat(np.arange(len(paraphrases)), [len(lines) for lines in paraphrases.values()])
    hashes = np.unique(np.concatenate([word_hashes(question) for question in questions]))
    words = np.array([word_features(question, hashes) for question in questions])
    if not models:
        fitted = LogisticRegression(C=_FREEDOM, max_iter=300).fit(words, labels)
        weights, bias = fitted.coef_.T.astype(np.float32), fitted.intercept_.astype(np.float32)
        return SubjectModel(tuple(paraphrases), hashes, weights, bias, np.zeros(0, dtype=np.float32))
    examples = models.embedder.embed([question.text for question in questions])
    kernel = _WEIGHT_OF_WORDS * words @ words.T + nearness(examples, examples)
    inverse, truth = np.linalg.inv(kernel + _RIDGE * np.eye(len(labels))), np.eye(len(paraphrases))[labels]
    duals = inverse @ truth
    # Each example's scores from a fit that leaves it out set how sure the classifier may be.
    left_out = truth - duals / np.diag(inverse)[:, None]
    sharpness = minimize_scalar(lambda s: -(log_softmax(s * left_out, axis=1) * truth).sum(), bounds=(1, 40)).x
    weights = (sharpness * np.vstack((_WEIGHT_OF_WORDS * words.T @ duals, duals))).astype(np.float32)
    return SubjectModel(tuple(paraphrases), hashes, weights, np.zeros(len(paraphrases), dtype=np.float32), examples)

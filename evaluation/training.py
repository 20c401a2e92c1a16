"""Train the key-clause predictor on CUAD, and score it on companies that it has not seen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from clausewise.document.contract import Document
from clausewise.evaluation import metric
from clausewise.evaluation.cuad import FIELD_CATEGORIES, Aligner, LabelledContract
from clausewise.retrieval.features import Vocabulary, sentence_features
from clausewise.retrieval.predictor import Predictor, Scores, context_signals, in_context

_FEATURES = 40_000
_REGULARISATION = 30.0
# Unlabelled sentences outnumber the rest ten to one; a sample of them, weighted up, trains as well.
_UNLABELLED_KEPT = 3
_NEGLIGIBLE_WEIGHT = 0.02


@dataclass(frozen=True)
class Example:
    """One contract's sentences, with a row of labels for each."""

    contract: LabelledContract
    document: Document
    features: list[NDArray[np.uint32]]
    labels: NDArray[np.bool_]


def categories_of(contract: LabelledContract) -> tuple[str, ...]:
    return tuple(category for category in contract.gold if category not in FIELD_CATEGORIES)


def make_example(contract: LabelledContract, document: Document) -> Example:
    categories = categories_of(contract)
    rows = {sentence: row for row, sentence in enumerate(document.sentences)}
    labels = np.zeros((len(rows), len(categories)), dtype=np.bool_)
    aligner = Aligner(document)
    for column, category in enumerate(categories):
        for span in filter(None, map(aligner.find, contract.gold[category])):
            for sentence in document.sentences_in(span):
                shared = min(span.end, sentence.span.end) - max(span.start, sentence.span.start)
                labels[rows[sentence], column] |= 2 * shared > min(len(span), len(sentence.span))
    return Example(contract, document, [sentence_features(document, s) for s in document.sentences], labels)


def train(examples: Sequence[Example], announce: Callable[[str], None]) -> tuple[Predictor, list[Scores]]:
    """The predictor fitted on every example, and each example's probabilities from fits that left it out.

    Sentence scores are calibrated in context by a second, small regression, which must learn from scores
    on unseen contracts: so it is fitted on the cross-validated ones.
    """
    folds = sorted({example.contract.fold for example in examples})
    logits: list[Scores] = [np.empty((0, 0), np.float32)] * len(examples)
    for fold in folds:
        announce(f"Fold {fold + 1} of {len(folds)}")
        vocabulary, weights, bias = _fit_sentences([e for e in examples if e.contract.fold != fold])
        for index, example in enumerate(examples):
            if example.contract.fold == fold:
                logits[index] = _matrix(example.features, vocabulary) @ weights + bias

    def fit_context(without: int | None) -> Scores:
        return _fit_context([(e, own) for e, own in zip(examples, logits, strict=True) if e.contract.fold != without])

    context = {fold: fit_context(fold) for fold in folds}
    held_out = [in_context(own, context[e.contract.fold]) for e, own in zip(examples, logits, strict=True)]
    announce("Fitting on every contract")
    return Predictor(categories_of(examples[0].contract), *_fit_sentences(examples), fit_context(None)), held_out


def questions(examples: Sequence[Example], probabilities: Sequence[Scores]) -> Iterator[metric.Question]:
    for example, scores in zip(examples, probabilities, strict=True):
        document = example.document
        for column, category in enumerate(categories_of(example.contract)):
            rows = np.flatnonzero(scores[:, column] >= 0.001)
            predictions = [(document.quote(document.sentences[r].span), float(scores[r, column])) for r in rows]
            yield metric.Question(example.contract.gold[category], predictions)


def _fit_sentences(examples: Sequence[Example]) -> tuple[Vocabulary, Scores, Scores]:
    features = [hashes for example in examples for hashes in example.features]
    labels = np.concatenate([example.labels for example in examples])
    vocabulary = _choose_vocabulary(examples, features)
    labelled = np.asarray(labels.any(axis=1))
    rows = np.flatnonzero(labelled | (np.arange(len(labels)) % _UNLABELLED_KEPT == 0))
    matrix = _matrix([features[row] for row in rows], vocabulary).astype(np.float64)
    weights = np.zeros((len(vocabulary.hashes), labels.shape[1]), np.float32)
    bias = np.full(labels.shape[1], -12, np.float32)
    for column in np.flatnonzero(labels.any(axis=0)):
        model = LogisticRegression(C=_REGULARISATION, solver="liblinear", intercept_scaling=3, tol=0.002)
        model.fit(matrix, labels[rows, column], sample_weight=np.where(labelled[rows], 1, _UNLABELLED_KEPT))
        weights[:, column], bias[column] = model.coef_[0], model.intercept_[0]
    weights[np.abs(weights) < _NEGLIGIBLE_WEIGHT] = 0
    return vocabulary, weights, bias


def _choose_vocabulary(examples: Sequence[Example], features: Sequence[NDArray[np.uint32]]) -> Vocabulary:
    """Features found in the most contracts' labelled sentences; a word of one contract is usually a name."""
    in_labelled = [
        np.unique(np.concatenate([example.features[row] for row in rows]))
        for example in examples
        if len(rows := np.flatnonzero(example.labels.any(axis=1)))
    ]
    hashes, contracts = np.unique(np.concatenate(in_labelled), return_counts=True)
    common = np.argsort(-contracts, kind="stable")[: min(_FEATURES, int((contracts > 1).sum()))]
    chosen = np.sort(hashes[common])
    everywhere, sentences = np.unique(np.concatenate(features), return_counts=True)
    idf = np.log(len(features) / sentences[np.searchsorted(everywhere, chosen)]) + 1
    return Vocabulary(chosen, idf.astype(np.float32))


def _fit_context(scored: Sequence[tuple[Example, Scores]]) -> Scores:
    """One regression for all categories, then a light correction for each: most have few examples."""
    signals = np.concatenate([context_signals(logits) for _, logits in scored])
    labels = np.concatenate([example.labels for example, _ in scored])
    rows, columns = np.nonzero(labels | (signals[..., 0] > -8))
    shared = signals[rows, columns]
    width = shared.shape[1]
    own = sparse.csr_matrix(
        (
            0.2 * shared.ravel(),
            (np.repeat(np.arange(len(rows)), width), (columns[:, None] * width + np.arange(width)).ravel()),
        ),
        shape=(len(rows), labels.shape[1] * width),
    )
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    model.fit(sparse.hstack((shared, own), format="csr", dtype=np.float64), labels[rows, columns])
    weights: Scores = (model.coef_[0, :width] + 0.2 * model.coef_[0, width:].reshape(-1, width)).astype(np.float32)
    return weights


def _matrix(features: Sequence[NDArray[np.uint32]], vocabulary: Vocabulary) -> sparse.csr_matrix:
    columns, values = zip(*map(vocabulary.weigh, features), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    shape = (len(features), len(vocabulary.hashes))
    return sparse.csr_matrix((np.concatenate(values), np.concatenate(columns), starts), shape=shape)

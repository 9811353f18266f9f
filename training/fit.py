"""Fits the lexicon and the two forests to examples."""

import hashlib
import json
import tempfile
from pathlib import Path

import numpy as np
from catboost import CatBoost, Pool
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from extractors.document.context import describe_context
from extractors.document.features import describe
from extractors.document.forest import Forest
from extractors.document.lexicon import Lexicon, page_stems
from extractors.document.model import HOPELESS, Model
from extractors.document.tokens import BUCKETS

FOLDS = 5
FEWEST_SITES = 4  # A stem that fewer sites use would be a rule for those sites.
ROWS = 100_000  # Blocks that a forest draws, by weight. Most of the rest are links in menus.
PAGE_KINDS = [{"forum"}, {"article", "unlabelled"}, {"product"}, {"collection", "listing"}]
BOOSTING = {
    "loss_function": "CrossEntropy",
    "depth": 6,
    "l2_leaf_reg": 10,
    "rsm": 0.2,
    "border_count": 32,
    "leaf_estimation_iterations": 1,
    "thread_count": 1,
    "verbose": False,
    "allow_writing_files": False,
}
FIRST = BOOSTING | {"iterations": 100, "learning_rate": 0.15}
SECOND = BOOSTING | {"iterations": 400, "learning_rate": 0.05}


def fold_of(site, purpose):
    return hashlib.sha256(f"{site} {purpose}".encode()).digest()[0] % FOLDS


def fit_model(examples):
    """Each stage learns from what the one before made of sites that it had not seen, as it will in use."""
    folds = [fold_of(each.site, "stages") for each in examples]

    def without(fold, values):
        return [value for value, own in zip(values, folds, strict=True) if own != fold]

    lexicons = [fit_lexicon(without(fold, examples)) for fold in range(FOLDS)]
    tables = [describe(each.layout, lexicons[fold]) for each, fold in zip(examples, folds, strict=True)]
    forests = [fit_forest(without(fold, tables), without(fold, examples), FIRST) for fold in range(FOLDS)]
    chances = [forests[fold].chances(table) for table, fold in zip(tables, folds, strict=True)]
    contexts = [
        np.concatenate([table, describe_context(each.layout, chance)])
        for each, table, chance in zip(examples, tables, chances, strict=True)
    ]
    open_cases = [
        each._replace(weights=each.weights * (chance > HOPELESS))
        for each, chance in zip(examples, chances, strict=True)
    ]
    return Model(
        fit_lexicon(examples), fit_forest(tables, examples, FIRST), fit_forest(contexts, open_cases, SECOND)
    )


def fit_lexicon(examples):
    examples = [each for each in examples if each.kind]
    sites = [each.site for each in examples]
    labels = np.concatenate([each.labels for each in examples]) > 0.5
    weights = np.concatenate([each.weights for each in examples])
    wording = [_stems(each.layout.words)[each.layout.blocks] for each in examples]
    (words,) = _regress(wording, sites, [labels], weights, strength=12)
    (names,) = _regress([_names(each.layout) for each in examples], sites, [labels], weights, strength=6)
    stems = [page_stems(each.layout) for each in examples]
    pages = [sparse.csr_array((np.full(len(s), len(s) ** -0.5), s, [0, len(s)]), (1, BUCKETS)) for s in stems]
    kinds = [[each.kind in kind for each in examples] for kind in PAGE_KINDS]
    return Lexicon(
        words, names[:BUCKETS], names[BUCKETS:], _regress(pages, sites, kinds, None, strength=40).T.copy()
    )


def _stems(tokens):
    values = 1 / np.sqrt(tokens.counts[tokens.owners] + 1)
    return sparse.csr_array((values, (tokens.owners, tokens.hashes)), (len(tokens.counts), BUCKETS))


def _names(layout):
    """A row for each block: its own label, then the sum of its ancestors' labels."""
    labels, blocks = _stems(layout.labels), layout.blocks
    above = (layout.firsts <= blocks[:, None]) & (blocks[:, None] < layout.nodes)
    return sparse.hstack([labels[blocks], sparse.csr_array(above, dtype=float) @ labels], "csr")


def _regress(matrices, sites, targets, weights, strength):
    """A row of log-odds by stem for each target. The less `strength`, the nearer they stay to zero."""
    used = {}
    for matrix, site in zip(matrices, sites, strict=True):
        used.setdefault(site, set()).update(np.unique(matrix.indices).tolist())
    common = (np.bincount([stem for stems in used.values() for stem in stems]) >= FEWEST_SITES).nonzero()[0]
    table = sparse.vstack(matrices, "csr")
    log_odds = np.zeros((len(targets), table.shape[1]), np.float32)
    for row, target in zip(log_odds, targets, strict=True):
        regression = LogisticRegression(C=strength, tol=1e-3, max_iter=200)
        row[common] = regression.fit(table[:, common], target, weights).coef_[0].astype(np.float16)
    return log_odds


def fit_forest(tables, examples, settings):
    labels = np.concatenate([each.labels for each in examples])
    weights = np.concatenate([each.weights for each in examples])
    chance = np.minimum(weights * ROWS / weights.sum(), 1)
    drawn = np.random.default_rng(0).random(len(chance)) < chance
    weights = weights[drawn] / chance[drawn]
    pool = Pool(np.concatenate(tables, 1)[:, drawn].T, labels[drawn], weight=weights / weights.mean())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.json")
        CatBoost(settings).fit(pool).save_model(str(path), "json")
        return _as_forest(json.loads(path.read_text())["oblivious_trees"], settings["depth"])


def _as_forest(trees, depth):
    padding = [(0, np.inf)] * depth  # For a tree that stopped early: a question whose answer is always no.
    splits = [[(split["float_feature_index"], split["border"]) for split in tree["splits"]] for tree in trees]
    levels = np.array([(tree + padding)[:depth][::-1] for tree in splits]).swapaxes(0, 1)
    asked, questions = np.unique(levels.reshape(-1, 2), axis=0, return_inverse=True)
    leaves = np.array([np.resize(tree["leaf_values"], 1 << depth) for tree in trees], np.float32)
    return Forest(
        asked[:, 0].astype(np.intp), asked[:, 1].astype(np.float32), questions.reshape(depth, -1), leaves
    )

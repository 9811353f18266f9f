"""Which blocks are main text, given what the labellers of a page wrote down."""

import re
from collections import Counter

import numpy as np

from extractors.document.render import REPEATED

WORD = re.compile(r"\w+")
SHINGLE = 4  # Words in a row that rarely recur by chance.
GUESS = 0.4  # Weight of a label that trafilatura gave, beside one that follows from a person's.
HEAVIEST_REST = 2.5  # Weight of all other text together. No mistakes can cost a page more than its F1.
SNIPPET = 0.04  # Weight of a block that holds a labelled snippet, as a share of the page's main text.


def _shingles(words):
    return list(zip(*(words[offset:] for offset in range(SHINGLE)), strict=False))


def covered_shares(blocks, text):
    """For each block, the share of its words that stand in `text` among the same neighbours."""
    wanted = set(_shingles(WORD.findall(text.lower())))
    split = [tuple(WORD.findall(block.lower())) for block in blocks]
    counts = np.array([len(block) for block in split])
    covered = np.zeros(counts.sum())
    for start, shingle in enumerate(_shingles([word for block in split for word in block])):
        if shingle in wanted:
            covered[start : start + SHINGLE] = 1
    shares = np.bincount(np.arange(len(split)).repeat(counts), covered, len(split)) / np.maximum(counts, 1)

    # A line too short for a shingle counts as often as the text has it, first where main text is near.
    lines = Counter(tuple(WORD.findall(line)) for line in text.lower().splitlines())
    lines.subtract(block for block, share in zip(split, shares, strict=True) if share == 1)
    nearby = np.convolve(shares * counts, np.ones(9))[4:-4]
    for index in (-nearby).argsort(kind="stable"):
        if not split[index]:
            shares[index] = 0 < index < len(split) - 1 and min(shares[index - 1], shares[index + 1])
        elif shares[index] < 1 and lines[split[index]] > 0:
            lines[split[index]] -= 1
            shares[index] = 1
    return shares


def label_blocks(blocks, truth, text):
    """Each block's label from 0 to 1, and its weight: about what a mistake would cost the page's F1."""
    sizes = np.array([len(block) for block in blocks]) + 20.0
    labels = np.clip((covered_shares(blocks, text) - 0.2) / 0.6, 0, 1)
    copies = Counter(blocks)
    sizes /= [copies[block] if len(block) >= REPEATED else 1 for block in blocks]
    main = max(labels @ sizes, 1000)
    weights = np.minimum(sizes / main, 0.1) * 0.7 + sizes**0.5 / (main * 150) ** 0.5 * 0.1
    if "text" not in truth:
        weights *= GUESS
        flat = [" ".join(block.split()) for block in blocks]
        for label, snippets in ((0, truth["without"]), (1, truth["with"])):
            for snippet in (" ".join(snippet.split()) for snippet in snippets):
                holders = [index for index, block in enumerate(flat) if snippet in block]
                if label and len(holders) > 1:
                    holders = [index for index in holders if labels[index] > 0.5]
                labels[holders] = label
                weights[holders] += SNIPPET / max(len(holders), 1)
    surplus = max(weights @ (1 - labels) / HEAVIEST_REST, 1)
    return labels, weights * (labels + (1 - labels) / surplus)

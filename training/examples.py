"""The labelled pages as examples to learn from."""

import random
from typing import NamedTuple

import numpy as np
import trafilatura

from benchmarks.pages import LabelledPage
from extractors.document.layout import Layout
from extractors.document.metadata import read_metadata
from extractors.document.outline import Outline
from extractors.page import Page
from training import variants
from training.labels import label_blocks

ARTICLE_SET_WEIGHT = 2  # The `aeb` pages are few, and their labels the most exact.
VARIED = 0.2  # Share of the pages from which each kind of variant is made.
VARIANT_WEIGHT = 0.5
SHRUNK = 0.6  # Share of the pages from which a small page is made.
SMALL_BLOCK_WEIGHT = 0.03
LARGEST_SHELL = 1500  # Characters. A longer page that is labelled as empty was more likely skipped.


class Example(NamedTuple):
    site: str
    kind: str | None  # The type of page, or None for a variant.
    layout: Layout
    labels: np.ndarray
    weights: np.ndarray


def read_examples(labelled: LabelledPage):
    """The page itself and any variants of it, which share its site and so its fold."""
    page = Page(labelled.body)
    outline, metadata = Outline(page.tree), read_metadata(page.tree)
    blocks = [(text, role) for text, role in zip(outline.texts, outline.roles, strict=True) if text]
    texts = [text for text, _ in blocks]
    text = labelled.truth.get("text")
    if not texts or (text == "" and sum(map(len, texts)) > LARGEST_SHELL):
        return
    if text is None:
        text = trafilatura.extract(page.html, include_comments=False) or ""
    labels, weights = label_blocks(texts, labelled.truth, text)
    weights *= ARTICLE_SET_WEIGHT if labelled.set == "aeb" else 1
    site = labelled.site
    yield Example(site, labelled.page_type, Layout(outline, metadata), labels, weights)

    chance = random.Random(labelled.id)
    if chance.random() < VARIED:
        yield Example(
            site, None, Layout(variants.unnamed(outline), metadata), labels, weights * VARIANT_WEIGHT
        )
    if chance.random() < VARIED:
        layout = Layout(*variants.foreign(outline, metadata, chance))
        yield Example(site, None, layout, labels, weights * VARIANT_WEIGHT)
    if chance.random() < SHRUNK and labels.max() > 0.5 and metadata.titles:
        html, main = variants.small_page(blocks, labels, metadata.titles[0], chance)
        tree = Page(html.encode()).tree
        outline, metadata = Outline(tree), read_metadata(tree)
        main = {" ".join(text.split()) for text in main}
        labels = np.array([" ".join(text.split()) in main for text in outline.texts if text], float)
        if chance.random() < VARIED:
            outline, metadata = variants.foreign(outline, metadata, chance)
        yield Example(site, None, Layout(outline, metadata), labels, np.full(len(labels), SMALL_BLOCK_WEIGHT))

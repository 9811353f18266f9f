"""What each block and its surroundings look like, in a row per feature and a column per block."""

import numpy as np

from extractors.document.layout import SAMPLE, Layout
from extractors.document.lexicon import Lexicon, page_stems, read_flags
from extractors.document.tags import Role
from extractors.document.tokens import Floats, Numbers

PROSE = 80  # Letters from which an unlinked block reads as running text.
ABSENT = 2  # Stands for "no such ancestor" among shares of the page.


def describe(layout: Layout, lexicon: Lexicon) -> Floats:
    blocks, letters = layout.blocks, layout.letters
    lengths = np.maximum(layout.lengths, 1)
    in_link = layout.sum_above(1.0 * (layout.roles & Role.LINK.value)) > 0
    linked = np.maximum(np.minimum(layout.linked / lengths, 1), in_link)
    prose = letters * (letters >= PROSE) * (1 - linked)
    wording = layout.words.score(lexicon.words)
    own, context = layout.labels.score(lexicon.labels), layout.labels.score(lexicon.contexts)
    path = layout.sum_above(context) - context
    titled, described = layout.overlaps()
    is_h1 = layout.roles & Role.TITLE.value
    headline = (titled * np.minimum(letters, PROSE) * (1 + layout.is_heading + 2 * is_h1))[blocks].argmax()

    # What each group holds, which describes the blocks below it.
    amounts = [letters, layout.is_block, prose, letters * linked, letters * wording]
    amounts += [letters * layout.is_sentence, layout.images, layout.is_heading, is_h1]
    sums = layout.sum_below(np.array(amounts))
    size, count, all_prose = sums[:3]
    share = size / size[-1]
    prose_share = all_prose / (all_prose[-1] + 1)
    groups = np.concatenate(
        [
            [size, count, share, prose_share, size / count, context, layout.twins],
            sums[2:6] / size,
            sums[6:] / count,
        ]
    )

    # What describes a block, of which `near` describes its neighbours too.
    near = np.array([letters, linked, wording, own, path + own, layout.is_sentence, layout.is_heading])
    near = near.take(blocks, 1)
    word_rate, stressed = layout.words.counts / np.minimum(lengths, SAMPLE), layout.stressed / lengths
    more = np.array([word_rate, titled, described, stressed, layout.parts, context, path])
    stems = page_stems(layout)
    kinds = lexicon.kinds.take(stems, 0).sum(0) / len(stems) ** 0.5
    page = np.array([size[-1], count[-1], all_prose[-1], sums[3, -1] / size[-1], *kinds])
    return np.concatenate(
        [
            near,
            more.take(blocks, 1),
            near[:5].take(layout.neighbours[:2], 1).reshape(-1, len(blocks)),
            near[2:4].take(layout.last_headings, 1),
            groups.take(layout.ancestors, 1).reshape(-1, len(blocks)),
            _inherit(layout, share, context, blocks[headline]),
            _place(layout, prose, headline),
            page[:, None].repeat(len(blocks), 1),
        ],
        dtype=np.float32,
    )


def _inherit(layout: Layout, share: Numbers, context: Numbers, headline: np.intp) -> Floats:
    """For each flag, the share of the page in the nearest ancestor that has it; then extremes on the way up.

    A share tells a sidebar from a <body class="has-sidebar">.
    """
    holds_headline = (layout.firsts <= headline) & (headline <= layout.nodes)
    flags = np.column_stack([read_flags(layout), holds_headline, layout.twins > 2])
    shares = ABSENT + flags * (share.astype(np.float32)[:, None] - ABSENT)
    rows = np.concatenate([shares, np.array([context, -context, -layout.twins]).T], 1, dtype=np.float32)
    return layout.least_above(rows).take(layout.blocks, 0).T


def _place(layout: Layout, prose: Numbers, headline: np.intp) -> Numbers:
    """Where each block stands: in the tree, in the page, from the headline, and among its copies."""
    blocks, order, parents = layout.blocks, layout.order, layout.ancestors[0]
    depth = layout.sum_above(np.ones(len(prose)))[blocks]
    before = prose[blocks].cumsum()
    return np.array(
        [
            depth,
            blocks - layout.firsts[parents],
            parents - blocks,
            order / len(blocks),
            before / (before[-1] + 1),
            order - headline,
            before - before[headline],
            order - layout.last_headings,
            np.bincount(layout.originals)[layout.originals],
            layout.originals < order,
        ]
    )

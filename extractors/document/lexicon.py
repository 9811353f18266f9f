"""What words say about a block: those in its text, and those in the markup around it."""

from typing import NamedTuple

import numpy as np

from extractors.document.layout import Layout
from extractors.document.tags import Role
from extractors.document.tokens import BUCKETS, Floats, Indexes, read_tokens

# Names that authors of pages give to the same kind of thing.
TOPICS = [
    "comment reply replies respond disqus kommentar",
    "nav navigation navbar menu submenu breadcrumb pagination pager toc tabs",
    "footer foot copyright colophon legal disclaimer",
    "sidebar side aside widget rail complementary",
    "related recommended similar popular trending more teaser recent latest next prev previous upsell",
    "share sharing social follow newsletter subscribe signup login cta",
    "cookie consent gdpr modal popup overlay dialog drawer",
    "ad ads advert promo sponsor banner",
    "caption credit figure image img photo gallery video",
    "meta date time author byline bio tags tag category user signature",
    "content body text entry story rte prose richtext markdown",
    "article post",
    "main primary",
    "header masthead top",
    "product price card",
    "review rating testimonial",
    "hidden hide sr visually invisible mobile",
    "filter facet facets sort search",
    "lead intro summary excerpt description subtitle standfirst abstract",
]
FLAGS = len(Role) + len(TOPICS)
(_topics,) = read_tokens(TOPICS)
TOPIC_OF_STEM = np.zeros(BUCKETS, np.uint8)
TOPIC_OF_STEM[_topics.hashes] = _topics.owners + 1


class Lexicon(NamedTuple):
    """Learnt log-odds by hashed stem."""

    words: Floats  # In a block.
    labels: Floats  # In its own label.
    contexts: Floats  # In an ancestor's label.
    kinds: Floats  # Anywhere in a page's markup: that it is a forum, an article, a product, a list.


def read_flags(layout: Layout) -> Floats:
    """For each node, 1 in the column of each of its roles and of each topic that its label names."""
    flags = np.zeros((len(layout.nodes), FLAGS + 1), np.float32)
    flags[layout.labels.owners, TOPIC_OF_STEM.take(layout.labels.hashes)] = 1
    role_bytes = layout.roles.astype("<u4").view(np.uint8).reshape(-1, 4)
    flags[:, -len(Role) :] = np.unpackbits(role_bytes, 1, len(Role), "little")
    return flags[:, 1:]


def page_stems(layout: Layout) -> Indexes:
    """The distinct stems of a page's labels, and of the types that it declares."""
    types = layout.types.hashes ^ 1  # Apart from a class of the same name.
    stems = np.concatenate([[-1], layout.labels.hashes, types], dtype=np.int32)
    stems.sort()
    distinct: Indexes = stems[1:][stems[1:] != stems[:-1]]
    return distinct

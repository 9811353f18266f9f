"""Writes a graph as GraphML, one node or edge at a time."""

from collections.abc import Iterable, Iterator, Mapping
from xml.sax.saxutils import escape

Values = Mapping[str, str | float | bool | None]

# Gephi gives `label` and `weight` their meanings by name.
KEYS = {
    "graph": {"method": "string", "engine": "string", "date": "string"},
    "node": {"label": "string", "kind": "string", "category": "string", "confidence": "double"},
    "edge": {"weight": "double", "neighbours": "boolean"},
}


def graphml(
    facts: Values, nodes: Iterable[tuple[int, Values]], edges: Iterable[tuple[int, int, Values]]
) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, keys in KEYS.items():
        for key, kind in keys.items():
            yield f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>\n'
    yield f'<graph edgedefault="undirected">{_data(facts)}\n'
    for node, values in nodes:
        yield f'<node id="n{node}">{_data(values)}</node>\n'
    for source, target, values in edges:
        yield f'<edge source="n{source}" target="n{target}">{_data(values)}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _data(values: Values) -> str:
    return "".join(
        f'<data key="{key}">{escape(value) if isinstance(value, str) else str(value).lower()}</data>'
        for key, value in values.items()
        if value is not None
    )

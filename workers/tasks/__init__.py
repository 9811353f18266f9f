"""The pure functions that extractor processes run. Nothing else can be called through the queue."""

from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import Any, Generic, ParamSpec, TypeVar, get_type_hints

from msgspec import msgpack

P = ParamSpec("P")
T = TypeVar("T")


class Task(Generic[P, T]):
    """Marks a function of this package as a task. Its annotations decode its arguments and result."""

    def __init__(self, function: Callable[P, T]) -> None:
        self.function = function
        self.name = f"{function.__module__.removeprefix(f'{__name__}.')}.{function.__name__}"

    def perform(self, arguments: bytes) -> bytes:
        function: Callable[..., T] = self.function
        return msgpack.encode(function(*self._decoders[0].decode(arguments)))

    def read_result(self, result: bytes) -> T:
        value: T = self._decoders[1].decode(result)
        return value

    @cached_property
    def _decoders(self) -> tuple[msgpack.Decoder[Any], msgpack.Decoder[Any]]:
        *parameters, result = get_type_hints(self.function).values()
        return msgpack.Decoder(tuple.__class_getitem__(tuple(parameters))), msgpack.Decoder(result)


def task_named(name: str) -> Task[..., Any]:
    module, _, function = name.partition(".")
    task = getattr(import_module(f"{__name__}.{module}"), function, None)
    if not isinstance(task, Task):
        raise LookupError(f"{name} is not a task")
    return task

"""Loading settings: arguments override `ENTRAWL_*` variables, which override `entrawl.toml`."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from platformdirs import user_data_path

from crawler.sources.registry import source_names
from crawler.sources.settings import SourceSettings
from extractors.errors import InputError
from workers.settings import Settings

PREFIX = "ENTRAWL_"
Key = tuple[str, ...]  # Such as ("sources", "searxng", "url").
Origins = dict[Key, tuple[object, str]]  # Each value, and what to call it in a message.


def load_settings(**overrides: object) -> Settings:
    given: Origins = {
        tuple(name.removeprefix(PREFIX).lower().split("__")): (value, name)
        for name, value in os.environ.items()
        if name.startswith(PREFIX) and value
    }
    given |= _flatten(
        {name: value for name, value in overrides.items() if value is not None}, "the argument {}"
    )
    chosen_home, _ = given.pop(("home",), (user_data_path("entrawl"), ""))
    home = Path(str(chosen_home)).expanduser().absolute()
    values = _read_file(home / "entrawl.toml") | given
    nested: dict[str, Any] = {}
    for key, (value, origin) in values.items():
        _check_key(key, origin)
        if key == ("allow_networks",) and isinstance(value, str):
            value = value.replace(",", " ").split()
        _put(nested, key, value)
        try:  # One at a time, so that the message can name the culprit.
            settings = msgspec.convert({**nested, "home": str(home)}, Settings, strict=False)
        except msgspec.ValidationError as error:
            cause = re.sub(r" - at `.*`|`", "", str(error))
            raise InputError(f"{origin} has a wrong value: {cause}; {_advice(key)}") from None
    return settings if values else Settings(home=str(home))


def _advice(key: Key) -> str:
    kind = get_type_hints(Settings)[key[0]]
    return f"choose {' or '.join(get_args(kind))}" if get_origin(kind) is Literal else "see docs/settings.md"


def _read_file(path: Path) -> Origins:
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except UnicodeDecodeError:
        raise InputError(f"{path} is not in UTF-8, as TOML must be; save it so") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"cannot read {path}: {error}; correct it or remove it") from None
    if "home" in table:
        raise InputError(f"{path} cannot move the folder that it is in; set ENTRAWL_HOME instead")
    return _flatten(table, "{} in " + str(path).replace("{", "{{").replace("}", "}}"))


def _flatten(table: Mapping[str, object], origin: str, above: Key = ()) -> Origins:
    flat: Origins = {}
    for name, value in table.items():
        key = (*above, name.lower())
        if isinstance(value, Mapping):
            flat |= _flatten(value, origin, key)
        else:
            flat[key] = value, origin.format(".".join(key))
    return flat


def _check_key(key: Key, origin: str) -> None:
    levels: list[Iterable[str]] = [Settings.__struct_fields__]
    if key[0] == "sources":
        levels += [source_names(), SourceSettings.__struct_fields__]
    for name, known in zip(key, levels, strict=False):
        if name not in known:
            near = get_close_matches(name, list(known), 1)
            advice = f"did you mean {near[0]}?" if near else f"choose from {', '.join(known)}"
            raise InputError(f"{origin} is not a setting; {advice}")
    if len(key) != len(levels):
        raise InputError(f"{origin} is not a setting; see docs/settings.md")


def _put(table: dict[str, Any], key: Key, value: object) -> None:
    for name in key[:-1]:
        table = table.setdefault(name, {})
    table[key[-1]] = value

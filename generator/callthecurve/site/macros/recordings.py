"""Recordings as pages read them: by name, with a suggestion when a name is wrong."""

import fnmatch
from collections.abc import Iterator, Mapping
from typing import Any

from callthecurve.errors import unknown
from callthecurve.recording.format import Recording, Series, Trained
from callthecurve.site.templating import element


class Named(Mapping[str, Any]):
    """A dictionary whose entries are also attributes."""

    def __init__(self, kind: str, entries: Mapping[str, Any]) -> None:
        self._kind, self._entries = kind, entries

    def __getitem__(self, name: object) -> Any:
        # JSON has only text keys, so 32 finds "32".
        if str(name) not in self._entries:
            raise unknown(self._kind, name, self._entries)
        return _wrapped(self._kind, self._entries[str(name)])

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "jinja_")):
            raise AttributeError(name)
        return self[name]

    def __contains__(self, name: object) -> bool:
        return str(name) in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, name: str, default: Any = None) -> Any:
        return _wrapped(self._kind, self._entries.get(str(name), default))


class RecordingView(Named):
    """A recording's settings and values by name, and its runs."""

    def __init__(self, name: str, recording: Recording) -> None:
        super().__init__(f"value in '{name}'", {"seeds": recording.seeds} | recording.settings | recording.values)
        self._name, self._recording = name, recording

    def run(self, name: str) -> Mapping[str, Series]:
        if name not in self._recording.runs:
            raise unknown(f"run in '{self._name}'", name, self._recording.runs)
        return Named(f"series in the run '{name}'", self._recording.runs[name])

    def runs(self, pattern: str, series: str) -> list[Series]:
        """One series from each run whose name matches `pattern`, such as "xavier/32/*"."""
        return [self.run(name)[series] for name in fnmatch.filter(self._recording.runs, pattern) or [pattern]]


def provenance(*views: RecordingView) -> str:
    """How a lesson's recordings were made, and the claims that were checked."""
    recordings = {view._name: view._recording for view in views if isinstance(view._recording.origin, Trained)}
    return element("provenance", recordings=recordings)


def _wrapped(kind: str, value: Any) -> Any:
    if isinstance(value, dict):
        return Named(kind, value)
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_wrapped(kind, item) for item in value]
    return value

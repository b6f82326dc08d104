"""A course's folders of experiments and recordings: reading, writing and freshness."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from callthecurve.errors import CourseError, unknown
from callthecurve.recording.format import Recording, Trained, decode, encode


def fingerprint(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


@dataclass(frozen=True)
class Shelf:
    experiments: Path
    recordings: Path
    record_command: str = "callthecurve record"

    def experiment_names(self) -> list[str]:
        return sorted(path.stem for path in self.experiments.glob("[!_.]*.py"))

    def path(self, name: str) -> Path:
        return self.recordings / f"{name}.json"

    def read(self, name: str) -> Recording:
        """The recording, fresh or not."""
        names = {*self.experiment_names(), *(path.stem for path in self.recordings.glob("*.json"))}
        if name not in names:
            raise unknown("recording", name, sorted(names))
        try:
            return decode(self.path(name).read_bytes())
        except FileNotFoundError:
            raise self._fault(name, "is missing") from None
        except ValueError as error:
            raise self._fault(name, f"is damaged ({error})") from None
        except CourseError as error:
            raise CourseError(f"The recording '{name}' cannot be read. {error}") from None

    def read_fresh(self, name: str) -> Recording:
        """The recording, provided that no file it was made from has changed."""
        recording = self.read(name)
        if isinstance(recording.origin, Trained):
            for source, recorded in recording.origin.sources.items():
                path = self.experiments / source
                if not path.is_file() or fingerprint(path) != recorded:
                    raise self._fault(name, f"is stale: {source} has changed since it was made")
        return recording

    def write(self, name: str, recording: Recording) -> None:
        """Replace the file in one move, so that a failure leaves the old one whole."""
        self.recordings.mkdir(parents=True, exist_ok=True)
        draft = self.recordings / f".{name}.{os.getpid()}.tmp"
        try:
            draft.write_bytes(encode(recording))
            draft.replace(self.path(name))
        finally:
            draft.unlink(missing_ok=True)

    def _fault(self, name: str, fault: str) -> CourseError:
        if name in self.experiment_names():
            remedy = f"Run: {self.record_command} {name}"
        else:
            remedy = f"Restore {name}.py, or run: callthecurve import LOG --name {name} --replace"
        return CourseError(f"The recording '{name}' {fault}. {remedy}")

"""The clinic's cases as a recording holds them. An experiment fills a `Casebook`, and the site draws it."""

from dataclasses import dataclass, field

# Words, a number, or a row of class labels.
Cell = str | float | list[int]


@dataclass(frozen=True)
class Kind:
    """A diagnosis. `means` explains the name in a few words."""

    name: str
    means: str
    remedy: str


@dataclass(frozen=True)
class Column:
    """A column of evidence. Its numbers get bars if it has a `span`, which is the same in every case."""

    title: str
    style: str = ".2g"
    span: tuple[float, float] | None = None
    log: bool = False


@dataclass(frozen=True)
class Test:
    """Evidence that a learner can buy."""

    name: str
    asks: str
    usual: str  # What a healthy run shows.
    columns: list[Column] = field(default_factory=list)


@dataclass(frozen=True)
class Evidence:
    """What one test found: a table with the test's columns, or series of the case's run by their labels."""

    note: str = ""
    rows: list[list[Cell]] = field(default_factory=list)
    curves: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Treatment:
    """A fix on offer, and the real run with it."""

    run: str
    works: bool
    outcome: str


@dataclass(frozen=True)
class Twin:
    """A case of another kind whose loss curve looks the same, and the test that tells the two apart."""

    case: str
    test: str


@dataclass(frozen=True)
class Case:
    kind: str
    level: int  # From 1, where the curve alone decides, to 3, where it fits several diagnoses.
    story: str
    run: str  # Has the series `loss`, `batch_loss` and `validation`.
    evidence: dict[str, Evidence]
    diagnoses: dict[str, str]  # Feedback for each kind on offer.
    settled_by: list[str]  # Tests, the telling one first.
    treatments: dict[str, Treatment]
    twin: Twin | None = None
    specimen: bool = False  # Shown in the atlas, so never dealt.


@dataclass(frozen=True)
class Casebook:
    """Recorded as the value `casebook`. The keys of these tables are IDs, which links and progress rely on."""

    budget: int
    chance: float  # The loss of guessing.
    kinds: dict[str, Kind]
    fixes: dict[str, str]
    tests: dict[str, Test]
    cases: dict[str, Case]

"""The clinic, which deals recorded cases, and the specimens that an atlas shows."""

from dataclasses import dataclass

from callthecurve.errors import CourseError, unknown
from callthecurve.recording.casebook import Case
from callthecurve.site import weave
from callthecurve.site.macros.figures import figure, side_by_side
from callthecurve.site.macros.questions import Option
from callthecurve.site.macros.recordings import RecordingView
from callthecurve.site.templating import element, render
from callthecurve.site.wards import Ward, typeset


def clinic(*recordings: RecordingView, atlas: str = "atlas.md") -> str:
    """Each case is a lazy part. So is their index, whose rows read "ID KIND LEVEL PART"."""
    index, kinds = {}, {}
    for recording in recordings:
        ward = _ward(recording)
        for id, case in ward.book.cases.items():
            if id in index:
                raise CourseError(f"Two of the clinic's recordings hold the case '{id}'. Give each ward its own name.")
            if not case.specimen:
                index[id] = f"{id} {case.kind} {case.level} {weave.lazy([_case(ward, id, case, atlas)])}"
                kinds[case.kind] = True
    if not index:
        raise CourseError('The clinic takes one or more recordings that hold cases: clinic(recording("name"), …).')
    return element("clinic", index=weave.lazy(index.values()), count=len(index), kinds=list(kinds), atlas=atlas)


@dataclass(frozen=True)
class Specimen:
    """A case that is never dealt, so that a page can show it with its answer."""

    ward: Ward
    case: Case

    def curve(self) -> str:
        return figure(self.ward.curve(self.case), self.case.story)

    def evidence(self) -> str:
        """The telling test, and what it found."""
        test = self.case.settled_by[0]
        found = self.ward.finding(self.case, test)
        return element("finding", test=self.ward.book.tests[test], found=found)

    def cure(self) -> str:
        """The run before and after its remedy."""
        remedy = self.ward.book.kinds[self.case.kind].remedy
        treatment = self.case.treatments[remedy]
        return figure(
            self.ward.cure(self.case, treatment.run), typeset(treatment.outcome), self.ward.book.fixes[remedy]
        )

    def beside(self, other: "Specimen", caption: str) -> str:
        return side_by_side(*map(weave.block, self.ward.thumbnails(self.case, other.case)), caption=caption)


class Specimens:
    """Gives a recording's specimen of each kind."""

    def __init__(self, recording: RecordingView) -> None:
        self.ward = _ward(recording)

    def __call__(self, kind: str) -> Specimen:
        cases = {case.kind: case for case in self.ward.book.cases.values() if case.specimen}
        if kind not in cases:
            raise unknown("kind of specimen", kind, cases)
        return Specimen(self.ward, cases[kind])


def _ward(recording: RecordingView) -> Ward:
    return Ward(recording._name, recording._recording)


def _case(ward: Ward, id: str, case: Case, atlas: str) -> str:
    book = ward.book
    diagnoses = [
        Option(kind, f"{book.kinds[kind].name}: {book.kinds[kind].means}", typeset(why), kind == case.kind)
        for kind, why in case.diagnoses.items()
    ]
    fixes = [Option(fix, book.fixes[fix], typeset(each.outcome), each.works) for fix, each in case.treatments.items()]
    return render("clinic/case", id=id, case=case, ward=ward, book=book, diagnoses=diagnoses, fixes=fixes, atlas=atlas)

from callthecurve.recording.experiment import perform
from callthecurve.recording.format import decode
from support import manual_example


def test_the_sample_experiment_records_what_a_page_reads(course):
    course.write("experiments/descent.py", manual_example("experiments.md", "python"))
    course.shelf.write("descent", perform(course.shelf.experiments, "descent").recording)
    page = course.build('{{ recording("descent").final_weight|num }} {{ recording("descent").run("slow").loss.first }}')
    assert page.css_first("main p").text() == "0.0346 9.0"


def test_the_sample_recording_is_in_the_format():
    runs = decode(manual_example("recordings.md", "json").encode()).runs
    assert list(runs["slow"]["loss"].steps) == [0, 1, 2]
    assert runs["wild"]["loss"].diverged_at == 20

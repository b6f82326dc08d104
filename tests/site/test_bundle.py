import subprocess

from callthecurve.site.assets import bundles
from support import ROOT


def test_the_committed_scripts_and_styles_are_built_from_site_js(tmp_path):
    subprocess.run(["node", "site_js/bundle.mjs", tmp_path], cwd=ROOT, check=True)
    built = {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert [name for name in built | bundles() if built.get(name) != bundles().get(name)] == [], "Run: nox -s bundle"

import doctest

import dreamtable
from tests.docs.pages import blocks, page
from tests.support.process import Server


def failures(text, name):
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    assert examples.examples
    return doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed


def test_every_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Server(tmp_path) as server:
        text = page("library.md").replace("http://localhost:8765", server.url)
        assert not blocks(text, "python"), "Write examples as pycon, so that they are run."
        assert failures("\n".join(blocks(text, "pycon")), "library.md") == 0


def test_the_example_in_the_packages_own_help_runs():
    assert failures(dreamtable.__doc__, "dreamtable") == 0

"""Ruling topics out in a terminal."""

from tests.support.terminal import piped


def test_topics_are_ticked_by_number_or_name(tmp_path):
    typed = "rule_out\n99\n1, dementia\n"
    shown = piped(tmp_path, "dreamscapes", "--name", "Ana", typed=typed).stdout
    told = " ".join(shown.split())
    assert "“99” is not on the list" in told
    assert "ruled out “Grief and bereavement” and “Dementia and memory loss”" in told


def test_a_script_rules_things_out_before_anything_is_dealt(tmp_path):
    shown = piped(tmp_path, "tears-in-rain", "--name", "Ana", "--rule-out", "clowns").stdout
    assert shown.index("drawn a line: clowns") < shown.index("Scene 1")

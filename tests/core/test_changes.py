import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.core.changes import Overtaken, applied, differences, reverted

rows = st.lists(
    st.fixed_dictionaries({"id": st.sampled_from("abcde"), "n": st.integers(0, 2)}),
    unique_by=lambda row: row["id"],
)
sheets = st.dictionaries(
    st.sampled_from("xyz"), rows | st.integers(0, 2) | st.none() | st.lists(st.integers(0, 1))
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(sheets, sheets)
def test_changes_lead_exactly_from_either_side_to_the_other(before, after):
    changes = list(differences(before, after))
    assert applied(before, changes) == after
    assert reverted(after, changes) == before


def test_a_row_is_found_by_its_id_after_others_have_moved():
    changes = list(
        differences(
            {"items": [{"id": "a"}, {"id": "b", "n": 1}]}, {"items": [{"id": "a"}, {"id": "b", "n": 2}]}
        )
    )
    assert reverted({"items": [{"id": "b", "n": 2}]}, changes) == {"items": [{"id": "b", "n": 1}]}


def test_a_value_that_has_moved_on_is_not_overwritten():
    with pytest.raises(Overtaken):
        reverted({"hp": 1}, list(differences({"hp": 5}, {"hp": 3})))

import backsolve
import pandas as pd
import pytest


def test_pandas_reads_both_exports(table, folders, cli, tmp_path):
    for kind in "csv", "jsonl":
        options = "--tables", folders["full"], "--format", kind, "--output", tmp_path / kind
        cli("export", table.name, *options)
    csv = pd.read_csv(tmp_path / "csv")
    assert list(csv.columns) == ["position", "outcome", "depth"]
    pd.testing.assert_frame_equal(csv, pd.read_json(tmp_path / "jsonl", lines=True))

    values = backsolve.open(table.name, folders["full"]).probe_batch(csv.position)
    assert csv.outcome.map({"win": 1, "draw": 0, "loss": -1}).tolist() == values.outcomes.tolist()
    assert csv.depth.fillna(-1).tolist() == values.depths.tolist()
    assert sorted(csv.position) == sorted(table.sample(10**9).positions)


def test_a_result_is_not_transposed_into_a_data_frame():
    table = backsolve.open("dodgem-3")
    sample = table.sample(5)
    for result in sample, table.probe_batch(sample.positions):
        with pytest.raises(TypeError, match="_asdict"):
            pd.DataFrame(result)
        assert not hasattr(result, "ndim")
        assert len(pd.DataFrame([result, result])) == 2
        assert pd.DataFrame(result._asdict()).outcomes.tolist() == sample.outcomes.tolist()

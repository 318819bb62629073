"""A job that goes wrong spoils nothing else."""

import os

import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.server.workers import JobFault, Workers


async def test_a_bad_pack_is_refused_with_its_problems(api):
    making = {"game": "tears-in-rain", "name": "Ana", "pack_text": "title = "}
    status, body = await api.call("POST", "/api/tables", making)
    assert (status, body["error"]["code"]) == (400, "bad_pack")


async def test_workers_carry_on_after_a_job_fails_or_dies():
    workers = Workers(4)
    try:
        with pytest.raises(JobFault, match=r"ValueError$") as fault:
            await workers.run(int, "a secret")
        assert "a secret" not in str(fault.value)
        with pytest.raises(Refusal, match="stopped before it finished"):
            await workers.run(os._exit, 1)
        assert await workers.run(int, "7") == 7
    finally:
        await workers.close()

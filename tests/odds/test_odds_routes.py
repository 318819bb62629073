import asyncio

from dreamtable.server.settings import Limits
from tests.support.api import running

ATTACK = "age=28&heart_rate=70&need=11"


async def test_every_question_is_answered_and_described(tmp_path):
    async with running(tmp_path) as api:

        async def ask(question):
            return await api.ok("GET", f"/api/odds/{question}")

        assert (await ask("dice?expression=2d6%2B1"))["distribution"]["8"] == "1/6"
        assert (await ask(f"roll?{ATTACK}&defence=18&manner=careful"))["success"] == "91/400"
        assert (await ask(f"defences?{ATTACK}"))["manners"]["plain"]["18"]["success"] == "7/20"
        assert (await ask("tears?pack=tears-in-rain"))["slumber"] == "1507/19683"
        assert (await ask("ages?resting=60"))["ages"][-1]["bands"]["high"] == 164
        heart = await ask("heart?age=28&resting=70&as=decimals")
        assert round(heart["mean_rolls_to_crisis"], 4) == 10.4127
        duel = await ask("duel?agent=security&foe=minion&arrest=instant")
        assert duel["arrest"] == duel["crisis"] != "0"
        assert (await api.ok("GET", "/api/odds"))["ages"] == [21, 36]

        document = await api.ok("GET", "/api/openapi.json")
        described = document["paths"]["/api/odds/roll"]["get"]["parameters"]
        assert {"age", "under", "reroll", "as"} <= {each["name"] for each in described}
        assert "mean_beats" in document["components"]["schemas"]["RollAnswer"]["required"]


async def test_bad_questions_are_refused_with_their_cause(tmp_path):
    causes = {
        "dice": "`expression` is needed",
        "dice?expression=1d6%2B": "1d6+▸",
        "dice?expression=1000d6": "too large",
        "heart?age=old&resting=70": "whole number",
        "heart?age=99&resting=70": "from 21 to 36",
        "heart?age=28&resting=70&maner=careful": "“maner”",
        "tears?as=words": "fractions or decimals",
        "tears?pack=dreamscapes": "The pack must be tears-in-rain",
        "tears?pack=mine.toml": "The pack must be tears-in-rain",
    }
    async with running(tmp_path) as api:
        for question, cause in causes.items():
            status, body = await api.call("GET", f"/api/odds/{question}")
            assert 400 <= status < 500
            assert cause in body["error"]["message"]


async def test_a_table_moves_while_a_slow_question_is_worked_out(tmp_path):
    async with running(tmp_path, limits=Limits(jobs=1)) as api:
        host, *_ = await api.table()
        slow = "/api/odds/duel?agent=support&foe=boss&hp=24&foe_hp=30"
        asked = [asyncio.create_task(api.call("GET", slow)) for _ in range(2)]
        [turned_away], [working] = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
        await host.do("say", text="Still here")
        assert not working.done()
        assert (turned_away.result()[0], (await working)[0]) == (429, 200)

"""Taking a turn back, through real sockets and crashes."""

from tests.server.clients import deal
from tests.server.running import Server


def ask(client):
    return client.do("undo", seat=client.seat, version=client.game["version"])


def test_a_request_survives_a_crash_before_and_after_its_answer(own_server):
    ann, ben = deal(own_server)
    dealt = ann.game["screen"]
    ann.play("draw"), ask(ann)
    own_server.kill(), own_server.start()
    ben.again().do("answer_undo", granted=True)
    own_server.kill(), own_server.start()
    game = ann.again().game
    assert (game["screen"], game["taken_back"], game["version"]) == (dealt, 1, 3)


def test_an_unanswered_request_lapses_and_the_bots_go_on(tmp_path):
    with Server(tmp_path, limits={"undo_seconds": 1}) as server:
        ann, ben = deal(server, "biberbande", 2, ["easy"])
        ann.do("adjust", pace="slow")
        for client in (ann, ben):
            client.sync().play("draw"), client.play("discard")
        ask(ben)
        ann.do("adjust", pace="instant")
        ben.until(lambda: ben.game["undo"]["status"] == "lapsed")
        assert ben.game["screen"]["turn"] == 2
        assert ann.until(lambda: ann.game["legal_moves"]).game["taken_back"] == 0

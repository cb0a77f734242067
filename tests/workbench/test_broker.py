import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import Empty

import pytest
from kombu import Connection
from sqlalchemy import event
from sqlalchemy.orm import Session

from workbench.broker import Channel, Transport


@pytest.fixture(autouse=True)
def broker_file(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path / "a folder? 100%"
    settings.DATA_FOLDER.mkdir()
    monkeypatch.setattr(Channel, "_engines", {})
    return settings.DATA_FOLDER / "broker.sqlite3"


def send(numbers):
    with Connection(transport=Transport) as connection, connection.SimpleQueue("jobs") as queue:
        for number in numbers:
            queue.put(number)


def receive_all(_=None):
    numbers = []
    with Connection(transport=Transport) as connection, connection.SimpleQueue("jobs", no_ack=True) as queue:
        while True:
            try:
                numbers.append(queue.get_nowait().payload)
            except Empty:
                return numbers


def test_messages_come_in_order():
    send(range(10))
    assert receive_all() == list(range(10))


def test_each_message_of_many_senders_reaches_one_of_many_receivers():
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(send, [range(start, start + 5) for start in range(0, 100, 5)]))
        received = [number for numbers in pool.map(receive_all, range(4)) for number in numbers]
    assert sorted(received) == list(range(100))


def test_delivered_messages_do_not_pile_up(broker_file):
    send(range(10))
    receive_all()
    send([10])
    with closing(sqlite3.connect(broker_file)) as database:
        assert database.execute("SELECT count(*) FROM kombu_message").fetchone() == (1,)
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_queue_that_another_process_makes_at_the_same_moment_is_used(broker_file):
    def make_it_first(*_):
        with closing(sqlite3.connect(broker_file)) as other, other:
            other.execute("INSERT INTO kombu_queue (name) VALUES ('jobs')")

    event.listen(Session, "before_flush", make_it_first, once=True)
    send([1])
    assert receive_all() == [1]


def test_an_open_channel_moves_to_the_file_that_replaces_a_lost_one(broker_file):
    with Connection(transport=Transport) as connection, connection.SimpleQueue("jobs") as queue:
        queue.put(1)
        for file in broker_file.parent.iterdir():
            file.unlink()
        queue.put(2)
    with closing(sqlite3.connect(broker_file)) as database:
        assert database.execute("SELECT count(*) FROM kombu_message").fetchone() == (1,)

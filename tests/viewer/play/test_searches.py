import threading

import pytest

from burrwood.viewer.play.searches import Searches


def test_answers_come_in_order_on_the_thread_that_asks_for_them():
    searches = Searches()
    delivered = []
    for number in range(3):
        searches.ask(
            lambda _budget, number=number: (number, threading.current_thread()),
            lambda answer: delivered.append((*answer, threading.current_thread())),
        )
    searches.wait()
    assert [number for number, _worker, _receiver in delivered] == [0, 1, 2]
    assert all(
        worker is not receiver is threading.current_thread() for _number, worker, receiver in delivered
    )
    assert searches.budget is None


def test_a_cancelled_search_is_never_delivered():
    searches = Searches()
    delivered = []
    searches.ask(lambda _budget: "old", delivered.append)
    searches.cancel()
    searches.ask(lambda _budget: "new", delivered.append)
    searches.wait()
    assert delivered == ["new"]


def test_an_error_in_a_search_is_raised_where_its_answer_would_have_come():
    searches = Searches()
    searches.ask(lambda _budget: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        searches.wait()

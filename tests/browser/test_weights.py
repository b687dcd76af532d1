from bench.measurements.weights import FIRST_TABLE_KB, MOVE_REPLY_KB, open_the_largest_tables, weigh


def test_the_heaviest_first_table_and_reply_are_within_their_weights(browser, server):
    tables = open_the_largest_tables(server.url)
    for slug in ("thirty-one", "spoons"):
        found = weigh(browser, *tables[slug])
        assert 50 < found["first_table_kb"] < FIRST_TABLE_KB
        assert 1 < found["move_reply_kb"] < MOVE_REPLY_KB

from analyzer import fingerprint as module


def test_it_follows_the_code_and_nothing_else(tmp_path, monkeypatch):
    def mark(name, data):
        (tmp_path / "rules" / name).write_bytes(data)
        return module.fingerprint.__wrapped__("rules")

    monkeypatch.setattr(module, "_ROOT", tmp_path)
    (tmp_path / "rules").mkdir()
    first = mark("fu.py", b"FU = 30\n")
    assert mark("fu.pyc", b"compiled") == first
    assert mark("fu.py", b"FU = 30\r\n") == first
    assert mark("fu.py", b"FU = 40\n") != first

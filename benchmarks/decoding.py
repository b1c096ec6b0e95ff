"""How often a short file's names come out right, for each way of saving it.

python benchmarks/decoding.py
"""

import json
import random
from collections import Counter
from collections.abc import Iterator

from parsers.errors import ReadError
from parsers.text import decode

FILES = 300  # in each language
PLAIN = "Alex Ben Chris Dan Emma Fred Gina Hugo Ivy Jack Kim Leo"
# A language's code page, its titles for the date, a player and a score, and names.
LANGUAGES = {
    "Western": (
        "cp1252",
        "Journée Spieler Résultat",
        "Amélie Gérard Hélène Théo Léa Jörn Käthe Rüdiger Íñigo Begoña Conceição Håkan Mårten "
        "Bjørn Sørine Noémie Cécile Raphaël Anaïs Frédéric Niccolò Gößmann",
    ),
    "Russian": (
        "cp1251",
        "Дата Игрок Очки",
        "Андрей Татьяна Николай Ирина Павел Светлана Олег Катя Виктор Даша Егор Лёша",
    ),
    "Japanese": (
        "cp932",
        "日付 名前 点数",
        "山本 木村 清水 山口 池田 橋本 阿部 石川 前田 小川 後藤 村上 近藤 坂本 遠藤 "
        "青木 多井 二階堂 堀 勝又 あおい はると みさき タカシ ユミ ねこ 健太 美咲",
    ),
    "Traditional": (
        "cp950",
        "日期 玩家 分數",
        "林志豪 張家輝 曾子晴 馮曉彤 羅啟光 蘇慧敏 葉文傑 鄧麗娟 洪建宏 邱怡君 廖俊賢 "
        "賴冠宇 阿輝 阿芳 大雄 細佬 王生 三姑",
    ),
    "Simplified": (
        "gbk",
        "日期 玩家 分数",
        "宋佳 唐宇 韩雪 冯涛 邓鑫 曹颖 彭博 曾凯 萧然 田甜 董文博 袁梦 潘志远 蒋欣怡 "
        "大刘 小李 阿龙 老陈",
    ),
    "Korean": (
        "cp949",
        "날짜 이름 점수",
        "송민재 류하늘 전소희 홍길동 고은비 문재호 양세찬 손예린 배준영 백승우 허다은 유나 "
        "태양 은지",
    ),
}
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")


def texts(language: str) -> Iterator[str]:
    """Typed JSON and sheets of one to five games, with one to eight names beyond ASCII."""
    rng = random.Random(language)
    _, own_titles, own_names = LANGUAGES[language]
    for number in range(FILES):
        names = rng.sample(own_names.split(), rng.choice((1, 2, 4, 4, 8)))
        names += rng.sample(PLAIN.split(), max(4 - len(names), 0))
        if number % 3 == 0:
            game = {"paifu": 1, "rules": "ema", "players": rng.sample(names, 4)}
            yield json.dumps(game | {"final_scores": _scores(rng)}, ensure_ascii=False, indent=1)
            continue
        date, player, score = (own_titles if number % 3 == 1 else "Date Player Score").split()
        rows = [[date, *(f"{title}{seat}" for seat in "1234" for title in (player, score))]]
        for day in range(rng.randint(1, 5)):
            seats = zip(rng.sample(names, 4), _scores(rng), strict=True)
            rows.append([f"2026-03-1{day}", *(str(cell) for seat in seats for cell in seat)])
        separator = rng.choice(",,;\t")
        yield "".join(separator.join(row) + "\r\n" for row in rows)


def _scores(rng: random.Random) -> list[int]:
    scores = [100 * rng.randrange(100, 400) for _ in range(3)]
    return [*scores, 120_000 - sum(scores)]


def outcome(text: str, encoding: str) -> str:
    try:
        return "right" if decode(text.encode(encoding)) == text else "wrong"
    except ReadError:
        return "refused"


def main() -> None:
    counts: dict[str, Counter[str]] = {}
    for language, (code_page, _, _) in LANGUAGES.items():
        for encoding in (code_page, *UNICODE):
            tally = counts.setdefault(encoding, Counter())
            tally.update(outcome(text, encoding) for text in texts(language))
    print("| Saved as | Right | Refused | Wrong |\n|---|---|---|---|")
    for encoding, tally in sorted(counts.items()):
        print(f"| {encoding} | {tally['right']} | {tally['refused']} | {tally['wrong']} |")


if __name__ == "__main__":
    main()

"""Files that are past each limit of the format, by the words that should name it."""


def alias_bomb():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["a0: &a0 [x]", *levels])


def rows(table, row, count):
    return f"extends: standard\n{table}:\n" + "".join(f"  r{n}: {row}\n" for n in range(count))


OVERSIZED = {
    "1 MiB": lambda: "# filler\n" * 2**17,
    "32 levels": lambda: "a: " + "[" * 500_000,
    "100,000 nodes": lambda: "mods:\n" + "- a\n" * 200_000,
    "100,000 nodes, with": lambda: "#\t\n" + "#\n" * 300_000 + "-\n" * 200_000,
    "aliases expanded": alias_bomb,
    "256 yaku": lambda: rows("yaku", "{needs: [crane], points: 1}", 14_000),
    "64 modifiers": lambda: rows("modifiers", "{name: M, add: 1}", 65),
    "1,000 characters": lambda: "extends: standard\nmay_call: 1" + " + 1" * 200_000,
    "500 problems": lambda: "".join(f"key{n}: 1\n" for n in range(45_000)),
}


def chain_of_layers(folder, count):
    for number in range(2, count + 1):
        parent = "standard" if number == 2 else f"{number - 1}.yaml"
        (folder / f"{number}.yaml").write_text(f"extends: {parent}\n")
    return folder / f"{count}.yaml"

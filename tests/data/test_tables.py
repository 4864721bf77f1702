import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from widgets import data
from widgets.data.tables import files

ROWS = [
    ["<b>", "$5", "count", "_x"],
    ["Ann, Zoë", "1234.5", "3", "yes"],
    ["None", "-0.25", "12000", "no"],
    ["a b", "", "5", ""],
    ["_y", "17.125", "7", "yes"],
]
CLEAN = pd.DataFrame(
    {
        "<b>": ["Ann, Zoë", "None", "a b", "_y"],
        "$5": [1234.5, -0.25, np.nan, 17.125],
        "count": [3, 12000, 5, 7],
        "_x": pd.array([True, False, None, True], dtype="boolean"),
    }
)


def written(rows, separator=",", ending="\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return data.read_table(path, **options)

    return read


@given(
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), (",", ",")]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([[], [["Results, 2026"]], [["Results", "", "", ""], []], [[], ["By", "Ann"], ["", "", "", ""]]]),
    st.sampled_from([("yes", "no"), ("Y", "n"), ("TRUE", "False"), ("Yes", "NO")]),
    st.sampled_from(["", "NA", "n/a"]),
    st.tuples(*[st.booleans()] * 4),
)
def test_every_way_of_saving_gives_the_clean_result(read, marks, ending, title, words, missing, flags):
    (separator, mark), (bom, blank, spaces, quoted) = marks, flags
    body = [[name, mass.replace(".", mark) or missing, count, {"yes": words[0], "no": words[1]}.get(flag, missing)]
            for name, mass, count, flag in ROWS[1:]]  # fmt: skip
    rows = [[f" {cell} " if spaces else cell for cell in row] for row in [ROWS[0], *body]]
    if blank:
        rows = [*rows[:2], [], ["", "", "", ""], *rows[2:], [], []]
    text = written(title + rows, separator, ending, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL)
    pd.testing.assert_frame_equal(read("\ufeff" * bom + text), CLEAN)


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Data")
    sheet["B2"] = "Results"
    for row in [ROWS[0], *CLEAN.astype(object).where(CLEAN.notna(), None).to_numpy().tolist()]:
        sheet.append([None, *row])
    book.save(tmp_path / "t.xlsx")
    pd.testing.assert_frame_equal(data.read_table(tmp_path / "t.xlsx"), CLEAN)
    with pytest.raises(ValueError, match="sheet must be one of"):
        data.read_table(tmp_path / "t.xlsx", sheet="Other")
    book.worksheets[0].append(["A sheet of notes"])
    more = book.create_sheet("More")
    for row in (["x", "y", "z"], ["1,5", "12.000", 17.125], ["2,5", "13.000", 1.125]):
        more.append(row)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(ValueError, match=r"several sheets, \['Data', 'More'\]"):
        data.read_table(tmp_path / "t.xlsx")
    assert data.read_table(tmp_path / "t.xlsx", sheet="More").iloc[0].tolist() == [1.5, 12000, 17.125]
    (tmp_path / "t.xlsx").write_text("a,b")
    with pytest.raises(ValueError, match="cannot be read as a workbook"):
        data.read_table(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}),
        ("1.5\n2.5\n", {"value": [1.5, 2.5]}),
        ("yes\nno\n", {"value": [True, False]}),
        ("Weights\n\nx\n1\n2\n", {"x": [1, 2]}),
        ("Weights\nx,y\n1,2\n3,4\n", {"x": [1, 3], "y": [2, 4]}),
        ("Weights, in kg\n\nx,y\n1,2\n3,4\n", {"x": [1, 3], "y": [2, 4]}),
        ("x;y\n1.234,5;1\n2.000;2\n", {"x": [1234.5, 2000], "y": [1, 2]}),
        ('x,y\n"1,234.5",1\n"2,000",2\n', {"x": [1234.5, 2000], "y": [1, 2]}),
        ("x,y,\n1,2,\n3,4,\n", {"x": [1, 3], "y": [2, 4]}),
        ("x,y\n1,2,\n3,4,\n", {"x": [1, 3], "y": [2, 4]}),
        (",x\n0,5\n1,6\n", {"column 1": [0, 1], "x": [5, 6]}),
        ("sex,x\nF,1\nF,2\n", {"sex": ["F", "F"], "x": [1, 2]}),
        ("note,x\na;b,1\nc;d,2\n", {"note": ["a;b", "c;d"], "x": [1, 2]}),
        ("a,b\nu,v\n\nw,x\ny,z\n", {"a": ["u", "w", "y"], "b": ["v", "x", "z"]}),
        ("Survey, spring\nwho,ok\nAnn,yes\nBob,no\n", {"who": ["Ann", "Bob"], "ok": [True, False]}),
        ("Survey, spring\n\nwho,pet\nAnn,cat\nBob,dog\n", {"who": ["Ann", "Bob"], "pet": ["cat", "dog"]}),
        ("Survey,,Jan 2024\nwho,x,y\nAnn,1,2\nBob,3,4\n", {"who": ["Ann", "Bob"], "x": [1, 3], "y": [2, 4]}),
        ("who,ok\nAnn,maybe\nBob,yes\nCy,no\n", {"who": ["Ann", "Bob", "Cy"], "ok": ["maybe", "yes", "no"]}),
        ("a,b\n\nu,v\n\nw,x\n", {"a": ["u", "w"], "b": ["v", "x"]}),
        ("who,2019,2020\nAnn,1,2\nBob,3,4\n", {"who": ["Ann", "Bob"], "2019": [1, 3], "2020": [2, 4]}),
        (",0\n0,1.5\n1,2.5\n", {"column 1": [0, 1], "0": [1.5, 2.5]}),
        ("ask,yes,no\nTea?,3,4\nCake?,5,2\n", {"ask": ["Tea?", "Cake?"], "yes": [3, 5], "no": [4, 2]}),
        ("0\n1\n0\n", {"value": [0, 1, 0]}),
        ("before after\n120 115\n130 128\n", {"before": [120, 130], "after": [115, 128]}),
        ("  age  height\n 21  170,5 \n134   62\n", {"age": [21, 134], "height": [170.5, 62]}),
        ('"g" "x"\n"1" "A b" 12\n"2" "B" 7\n', {"g": ["A b", "B"], "x": [12, 7]}),
        ('"group";"passed"\n"1";"A";12\n"2";"B";7\n"3";"C";9\n', {"group": ["A", "B", "C"], "passed": [12, 7, 9]}),
        ("full name\nAnn Lee\nBob Ray\n", {"full name": ["Ann Lee", "Bob Ray"]}),
        ("income\n120 115\n130 128\n", {"income": [120115, 130128]}),
        ("unit price\n15,00 €\n1.200,50 €\n", {"unit price": [15, 1200.5]}),
        ("Fruit\nApple;Pear\nPear;Fig\n", {"Fruit": ["Apple;Pear", "Pear;Fig"]}),
        ("When,Fruit\n1/1,Apple;Pear\n1/2,Kiwi;Fig\n", {"When": ["1/1", "1/2"], "Fruit": ["Apple;Pear", "Kiwi;Fig"]}),
        (
            "id,,,x\nA,u,v,low\nB,w,y,high\n",
            {"id": ["A", "B"], "column 2": ["u", "w"], "column 3": ["v", "y"], "x": ["low", "high"]},
        ),
        ("sep=,\nheight\n1.6\n", {"height": [1.6]}),
        ("sep=;\r\na,b;c\r\n1,5;2\r\n", {"a,b": [1.5], "c": [2]}),
        ("Nr;Anteil\n1.1;0,5\n1.2;0,25\n", {"Nr": [1.1, 1.2], "Anteil": [0.5, 0.25]}),
        ('a,b\n12%,"$1,200"\n7.5%,($15.00)\n0,-$3\n', {"a": [0.12, 0.075, 0], "b": [1200, -15, -3]}),
        ('id,note\n1,"hello\nwell, bye"\n2,x\n', {"id": [1, 2], "note": ["hello\nwell, bye", "x"]}),
        ("name,city\nAnn,Bath\nBob,York\nCy,York\n", {"name": ["Ann", "Bob", "Cy"], "city": ["Bath", "York", "York"]}),
        ("rating,x\ngood,1\npoor,2\naverage,7\n", {"rating": ["good", "poor", "average"], "x": [1, 2, 7]}),
    ],
)
def test_shapes_of_table(read, text, expected):
    assert read(text).to_dict("list") == expected


def test_a_row_of_missing_values_is_kept(read):
    assert len(read("x,y\n1,2\nNA,NA\n\n3,4\n")) == 3
    assert read('x\n1\n""\n\n3\n')["x"].isna().tolist() == [False, True, False]
    assert read("group,result\n\nA,pass\nA,fail\nB,NA\n")["group"].tolist() == ["A", "A", "B"]


def test_labels_that_differ_only_in_case_are_one_unless_the_case_carries_meaning(read):
    table = read("result,genotype\nPass,AA\npass,Aa\n,aa\nFail,aa\nPASS,AA\n")
    assert data.labels(table, "result").codes.tolist() == [1, 1, -1, 0, 1]
    assert list(data.labels(table, "genotype").categories) == ["AA", "Aa", "aa"]


def test_one_column_of_data_is_a_table_and_a_hidden_sheet_is_not(tmp_path):
    book = openpyxl.Workbook()
    about = book.create_sheet("About")
    for row, note in zip(["x", 1, 2, 3], ["Who", "When", "Where", "Why"], strict=True):
        book.worksheets[0].append([row])
        about.append([note, "a word"])
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(ValueError, match="several sheets"):
        data.read_table(tmp_path / "t.xlsx")
    about.sheet_state = "hidden"
    book.save(tmp_path / "t.xlsx")
    assert data.read_table(tmp_path / "t.xlsx")["x"].tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title\nx;y\n5;1\n\n1.234;2\n", "column 'x', row 5: '1.234' is ambiguous"),
        ('x,y\n"1,234",1\n', "column 'x', row 2: '1,234' is ambiguous"),
        ("x;y\n1,5;1\n2,5;1\n3.5;2\n", "column 'x', row 4: '3.5' is ambiguous"),
        ("x,y\n1,2\n3,4\n5,6,7\n8,9\n1,2\n", "row 4 has more cells"),
        ("x,y\n1,2\n3,4\n5,6\n8,9\n1,2,3,4\n", "row 6 has more cells"),
        ("x,y\n1,2,3,4\n3,4\n5,6\n8,9\n", "row 2 has more cells"),
        ('x,y\n1,2\n3,4\n5,"6\n7,8\n', "quotation mark in row 4"),
        ("x,x\n1,2\n", "names two columns 'x'"),
        ("1,2,3\n4,5,6\n", "Add a row of names"),
        ("who,x\na,1\nb,2\nTotal,3\n", "row 4: 'Total' sums up"),
        ("who,x\na,1\nb,2\nc,2\nAverage,1.7\nSD,0.6\n", "row 5: 'Average' sums up"),
        ("who,x\na,10\nb,12\nTotal,22\nAverage,11\n", "row 4: 'Total' sums up"),
        ("0\n10.2\n9.9\n", "row 1 looks like data"),
        ("Ann\t170\nBob\t180\n", "row 1 looks like data"),
        ("Y\nN\nY\nY\n", "row 1 looks like data"),
        ("Colours\n\ncolour\nred\nred\n", "rows 1 and 3 could each"),
        ("x,y\n", "no rows of data"),
        ("", "empty"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        ("id,Do you cycle?\n,Response\n101,Yes\n102,No\n103,Yes\n", r"row 2 looks like a second.*header=\[0, 1\]"),
        ("who,pet\n,Response\nAnn,cat\nBob,dog\nCy,cat\n", "row 2 looks like a second"),
        ("len,mass\ncm,kg\n1,2\n3,5\n", "row 2 looks like a second"),
        ('Q1,Q2\nAge?,Pet?\n"{""ImportId"":""1""}",x\n30,cat\n40,dog\n', r"header=\[0, 1, 2\]"),
        ("1,0\n0,1\n1,1\n", "one number or two"),
        ("2.5,1.1,oak\n2.9,1.4,oak\n4.1,0.6,ash\n", "names="),
        ("Nr;Gewicht;Anteil\n1.1;3.750;0,5\n1.2;950;0,25\n", "column 'Gewicht', row 2: '3.750' is ambiguous"),
        ("Nr;Gewicht\n1.1;950\n1.2;3.750\n", "row 3: '3.750' is ambiguous"),
        ("a\tb\n3.750\t1\n950\t2\n", "row 2: '3.750' is ambiguous"),
        ('name,grp,w\na,x,1\nb,",2\nc,",3\nd,y,4\n', "row 3: a quotation mark here swallows"),
        ('name,grp,w\na,x,1\nb,"big,2\nc,"small,3\nd,y,4\n', "row 3: a quotation mark here swallows"),
        ("name,weight\nAnn,1,5\nBob,2,5\n", "row 2 has more cells"),
    ],
)
def test_what_cannot_be_read_is_named(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_the_decimal_mark_can_be_given(read):
    assert [read("x;y\n1.234;2\n", decimal=mark)["x"][0] for mark in ".,"] == [1.234, 1234]


@pytest.mark.parametrize("cell", ["about 3", "inf", "#DIV/0!"])
def test_a_cell_that_is_not_a_number_is_located(read, cell):
    table = read(f"Title\n\nx;y\n1,5;1\n\n{cell};2\n2,5;3\n")
    with pytest.raises(ValueError, match=f"column 'x', row 6: '{cell}' is not a number"):
        data.numbers(table, "x")


def test_a_stray_word_among_mixed_yeses_is_located(read):
    with pytest.raises(ValueError, match="column 'ok', row 4: 'yse' is neither yes nor no"):
        data.labels(read("ok,x\nyes,1\nYES,2\nyse,3\nno,4\n"), "ok")


def test_too_large_or_missing(read, monkeypatch, tmp_path):
    with pytest.raises(ValueError, match="there is no file at"):
        data.read_table(tmp_path / "absent.csv")
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 5)
    with pytest.raises(ValueError, match="the limit is"):
        read("x,y\n1,2\n")


def test_shipped_data():
    birds, runs, batters = data.penguins(), data.michelson()["speed"], data.batters()
    means = [birds["bill_length_mm"][birds["species"] == name].mean() for name in ("Adelie", "Chinstrap", "Gentoo")]
    assert (len(birds), *means) == pytest.approx((342, 38.79, 48.83, 47.50), abs=0.005)
    assert (len(runs), runs.mean(), runs.std(ddof=1)) == pytest.approx((100, 852.4, 79.01), abs=0.005)
    assert (batters["hits"] / batters["at_bats"]).mean() == pytest.approx(0.2654, abs=5e-5)


@pytest.mark.parametrize(("encoding", "separator"), [("cp1252", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_as_excel_on_windows_saves(read, encoding, separator):
    text = written([["café", "°C"], ["Zoë’s", "3"], ["€", "4"]], separator, "\r\n")
    assert read(text.encode(encoding)).to_dict("list") == {"café": ["Zoë’s", "€"], "°C": [3, 4]}


def test_each_guess_can_be_corrected_and_is_reported(read):
    assert read("2.5,1.1,oak\n2.9,1.4,oak\n", names=["a", "b", "tree"]).shape == (2, 3)
    assert read("old,older\n1,2\n3,4\n", names=["a", "b"]).to_dict("list") == {"a": [1, 3], "b": [2, 4]}
    assert read("1,0\n0,1\n", header=None).to_dict("list") == {"column 1": [1, 0], "column 2": [0, 1]}
    assert read("1,0\n0,1\n", decimal=",").to_dict("list") == {"value": [1.0, 0.1]}
    assert list(read("a:b\nu:v\n", sep=":")) == ["a", "b"]
    assert list(read("10,20\n1,2\n", header=0)) == ["10", "20"]
    assert read("id,ok\n,Response\n1,Yes\n2,No\n", header=[0, 1]).to_dict("list") == {"id": [1, 2], "ok": [True, False]}
    assert read("Title\n\nx;share\n1,5;12%\n\n2;7%\n").attrs["notes"] == [
        "Column names: row 3.", "Separator: semicolon.", "Decimal mark: comma.", "Rows set aside above the names: 2.",
        "Blank rows skipped: 1.", "Percentages in 'share' are read as shares: 12% is 0.12.",
    ]  # fmt: skip


@pytest.mark.parametrize("cells", [("12%", "15"), ("$3", "€4")])
def test_mixed_units_are_named(read, cells):
    with pytest.raises(ValueError, match="row 3: .* is not in the same unit"):
        data.numbers(read("x;y\n{};1\n{};2\n".format(*cells)), "x")


CASES = "district,cases\nNorth,12\nSouth,30\nEast,18\nWest,20\n"


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (CASES + "Total for the region,80\n", 6),
        (CASES + ",80\n", 6),
        (CASES + "Yhteensä,80\n", 6),
        (CASES + "Total,75\n", 6),
        (CASES + ",20\n", 6),
        (CASES + "\nKeskiarvo,20\n", 7),
        (CASES + "Total,80\nMean,20\nSD,7.5\n", 6),
        ("cases\n12\n30\n18\n20\n80\n", 6),
        ("district,cases\nTotal,80\nNorth,12\nSouth,30\nEast,18\nWest,20\n", 2),
        ("district,cases\nNorth,12\nSouth,30\nSubtotal,42\nEast,18\nWest,20\nSubtotal,38\nTotal,80\n", 4),
    ],
)
def test_a_row_that_sums_up_is_named_and_can_be_dropped_or_kept(read, text, row):
    with pytest.raises(ValueError, match=f"row {row}: .* sums up"):
        read(text)
    assert read(text, totals="drop")["cases"].tolist() == [12, 30, 18, 20]
    assert len(read(text, totals="keep")) > 4


@given(st.lists(st.integers(1, 999), min_size=6, max_size=60), st.sampled_from(["", "Ολικό", "All of them"]))
def test_any_total_under_six_rows_or_more_is_found(read, tenths, label):
    rows = [[f"row {index}", value / 10] for index, value in enumerate(tenths)]
    with pytest.raises(ValueError, match="sums up"):
        read(written([["who", "x"], *rows, [label, sum(tenths) / 10]]))


@pytest.mark.parametrize(
    "text",
    [
        "x\n0\n1\n0\n1\n", "x\n0\n1\n0\n1\n2\n", "x\n1\n2\n3\n6\n", "who,mark\na,70\nb,80\nc,90\nd,80\n",
        "who,x\na,10\nb,20\nc,30\n", "day,x\n1,5\n2,10\n3,15\n4,30\n", "x,y\n1,1\n1,1\n2,2\n",
        "rating,x\ngood,1\naverage,2\npoor,3\naverage,2\n", "firm,x\nBP,30\nShell,41\nTotal,28\n",
    ],
)  # fmt: skip
def test_coincidences_are_data(read, text):
    assert len(read(text)) == text.count("\n") - 1


def test_ordinary_random_tables_are_not_refused():
    rng, refused = np.random.default_rng(0), 0
    for size in np.tile([4, 6, 10, 30], 50):
        columns = {"mark": rng.integers(40, 100, size), "ok": rng.integers(0, 2, size), "n": rng.poisson(2, size)}
        columns |= {"change": rng.normal(0, 3, size).round(1), "mass": rng.lognormal(3, 0.5, size).round(1)}
        try:
            data.parse_table(pd.DataFrame(columns).to_csv(index=False))
        except ValueError:
            refused += 1
    assert refused <= 1


def test_a_workbooks_numbers_are_not_guessed_at_and_its_total_is_found(tmp_path):
    book = openpyxl.Workbook()
    for row in [["who", "x", "y"], ["a", 1.125, 950], ["b", 2.375, 3.75], ["c", 4.5, "n/a"], [None, 8.0, None]]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(ValueError, match="row 5: it sums up"):
        data.read_table(tmp_path / "t.xlsx")
    assert data.read_table(tmp_path / "t.xlsx", totals="drop")["x"].tolist() == [1.125, 2.375, 4.5]

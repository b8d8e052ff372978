//! Labels tables as people type them.

use palpable_svg::{Board, Import, ImportError, Labels};

use crate::svg;

fn read(table: impl AsRef<[u8]>) -> Result<Board, ImportError> {
    let lands = ["north", "mid", "ID"].map(|id| format!("<rect id='{id}' name='Old' width='9' height='9'/>"));
    let import = Import { labels: Some(Labels::read(table.as_ref())?), ..Import::default() };
    import.objects("rect").read(svg(&lands.concat()).as_bytes())
}

#[test]
fn a_table_is_read_as_it_was_meant() {
    let cases = [
        ("key, label, description\nnorth, \"Korea, South\", Nice", "Korea, South", "Nice"),
        ("north, \"Korea, South\"\nmid, \"M\"", "Korea, South", ""),
        (" \"north\" ;  \"Korea; South\" ; \"\"", "Korea; South", ""),
        ("north,\"He said, \"\"go\"\"\",\"First, \"", "He said, \"go\"", "First,"),
        ("north, \"\"\"Big\"\" Apple\"", "\"Big\" Apple", ""),
        ("north,The 9\" nail,A \"long\" one", "The 9\" nail", "A \"long\" one"),
        ("north, \"Two\r\nlines\" \r\nmid,M", "Two lines", ""),
        ("north,'s-Hertogenbosch,“Den Bosch”", "'s-Hertogenbosch", "“Den Bosch”"),
        (r#"north,"'s-Hertogenbosch",The dukes'"#, "'s-Hertogenbosch", "The dukes'"),
        (r#"north,"Ditto, """,Same"#, "Ditto, \"", "Same"),
        ("north,Padded\0\0\r\u{1A}", "Padded", ""),
        ("# Lands\nnorth,North", "North", ""),
        ("id,name,key,label\n1,N,north,North", "North", ""),
        ("ID,Idaho,A state\nnorth,North", "North", ""),
    ];
    for (table, label, description) in cases {
        let board = read(table).unwrap_or_else(|error| panic!("{table:?}: {error}"));
        let north = &board.objects()[0];
        assert_eq!((&*north.label, &*north.description), (label, description), "{table:?}");
        assert_eq!(board.notes(), [""; 0], "{table:?}");
    }
}

#[test]
fn a_table_that_would_be_misread_is_refused_with_its_line() {
    let cases: [(&[u8], &str); 15] = [
        (b"key,label\nnorth,\"North\nmid,Middle\nID,South\n", "line 2 has a quote that is not closed"),
        (b"key,label\r\n\r\nnorth,\"North\r\nmid,\"Middle\"\r\n", "line 3 has a quote that is not closed"),
        (b"north,\"Two\nlines\"\nmid, \"Middle, upper", "line 3 has a quote that is not closed"),
        (b"north,\"Big\" Apple", "line 1 has text after a closing quote"),
        ("mid,M\nnorth,“Korea,South”".as_bytes(), "line 2 has a separator between quotes of another kind"),
        (b"north, 'Korea, South'", "line 1 has a separator between quotes of another kind"),
        (b"mid,M\nnorth,Korea, South", "line 2 may have a comma in its label"),
        (b"code,population,country\nnorth,1000,Northland", "columns \"code\", \"population\", \"country\""),
        (
            b"My map\niso,capital,country\nnorth,Oslo,Norway",
            "line 2 of the labels table seems to be a header",
        ),
        (b"iso,population\nnorth,1000", "columns \"iso\", \"population\""),
        (b"ID,population\nnorth,1000", "columns \"ID\", \"population\""),
        (b"key,lable,description\nnorth,North,Cold", "\"lable\", \"description\", and none is headed label"),
        (b"key,label,label\nnorth,North,Norte", "line 1 has two columns \"label\""),
        (b"north,North\r\nmid,C\xF4te", "line 2 is not valid UTF-8"),
        (b"north,\x1B[32mNorth\x1B[0m", "line 1 has a terminal's colour codes"),
    ];
    for (table, cause) in cases {
        let outcome = read(table).map(|board| board.objects().to_vec()).map_err(|error| error.to_string());
        assert!(outcome.as_ref().is_err_and(|error| error.contains(cause)), "{cause}: {outcome:?}");
    }
}

#[test]
fn a_line_with_the_wrong_separator_is_named() {
    let board = read("key,label\nnorth,North\nmid Middle\nID,Idaho").unwrap();
    assert!(board.notes()[0].contains("\"mid Middle\" (line 3)"), "{:?}", board.notes());
}

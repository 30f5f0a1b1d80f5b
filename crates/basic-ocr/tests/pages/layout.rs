//! Pages as they are printed and photographed.

use image::GrayImage;
use image::imageops::{FilterType, interpolate_bilinear, invert, resize, rotate90, rotate180};

use crate::print::{GAME, assert_reads, page, read};

#[test]
fn a_page_is_read_at_any_size() {
    let page = page(GAME);
    for percent in [65, 100, 300] {
        let scaled = resize(&page, page.width() * percent / 100, page.height() * percent / 100, FilterType::Triangle);
        assert_reads(&read(&[scaled]), GAME);
    }
}

#[test]
fn a_photograph_may_be_askew_and_half_in_shadow() {
    let (page, (sine, cosine)) = (page(GAME), 8.0_f32.to_radians().sin_cos());
    let photograph = GrayImage::from_fn(page.width(), page.height() + 80, |x, y| {
        let (x, y) = (x as f32, y as f32);
        let seen =
            interpolate_bilinear(&page, x * cosine + y * sine - 20.0, y * cosine - x * sine).map_or(235, |it| it[0]);
        [(f32::from(seen) * (1.0 - 0.6 * x / page.width() as f32)) as u8].into()
    });
    assert_reads(&read(&[photograph]), GAME);
}

#[test]
fn a_page_may_be_dark_or_on_its_side_or_upside_down() {
    let mut dark = page(GAME);
    invert(&mut dark);
    for turned in [dark, rotate90(&page(GAME)), rotate180(&page(GAME))] {
        assert_reads(&read(&[turned]), GAME);
    }
}

#[test]
fn two_columns_are_read_one_after_the_other() {
    let rows: Vec<&str> = GAME.lines().collect();
    let columns: String = (0..5).map(|at| format!("{:34}{}\n", rows[at], rows[at + 5])).collect();
    assert_reads(&read(&[page(&columns)]), GAME);
}

#[test]
fn prose_and_other_machines_lines_are_left_out_with_a_note() {
    let transcript = read(&[page(&format!(
        "Type this in with care\n\n{GAME}\n\nOn other machines use these\n\n10 T=INT(RND(1)*50)+1\n90 END\n\n\n         14"
    ))]);
    assert_reads(&transcript, GAME);
    assert_eq!(transcript.notes, ["file 1: left out the rows numbered 10 to 90, which do not carry the listing on"]);
}

#[test]
fn pages_are_joined_and_each_row_knows_its_place() {
    let (first, second) = GAME.split_at(GAME.find("60 IF").unwrap());
    let transcript = read(&[page(first), page("Nothing but words\nis on this page"), page(second)]);
    assert_reads(&transcript, GAME);
    assert_eq!((transcript.rows[4].place, transcript.rows[6].place), ((1, 5), (3, 2)));
    assert!(transcript.notes[0].starts_with("file 2: there is no BASIC listing"));
}

#[test]
fn spaces_in_a_string_are_counted() {
    let listing = format!("{GAME}\n110 PRINT \"   A  B         C \"");
    assert_reads(&read(&[page(&listing)]), &listing);
}

#[test]
fn a_row_that_the_printer_cut_ends_with_the_spaces_that_the_cut_hid() {
    let tail = "110 PRINT \"THERE ARE SEVEN TRI\nES IN ALL\"\n120 PRINT \"AND THEN YOU HAVE  \n FAILED\"\n130 PRINT \"THAT IS THE END, MY\n FRIEND\"";
    let transcript = read(&[page(&format!("{GAME}\n{tail}"))]);
    let spaces = |at: usize| {
        (transcript.rows[at].is_cut, transcript.rows[at].text.len() - transcript.rows[at].text.trim_end().len())
    };
    assert_eq!([10, 12, 14].map(spaces), [(true, 0), (true, 3), (true, 1)]);
}

#[test]
fn a_remark_far_to_the_right_and_a_row_of_one_quote_are_not_lost() {
    let listing = format!("{GAME}\n110 STOP:            REM END\n120 PRINT \"AND THAT IS ALL NOW\n\"\n130 STOP");
    assert_reads(&read(&[page(&listing)]), &listing);
}

#[test]
fn a_distant_phrase_is_kept_if_clear_reported_if_faint_and_dropped_if_illegible() {
    // Inverse characters are what makes these phrases less legible.
    let transcript =
        read(&[page(&format!("{GAME}\n110 STOP        :B=2\n120 STOP        :B=█\n130 STOP        █B██"))]);
    let ends = transcript.rows[10..].iter().map(|row| (row.text.trim_end(), row.faint_end.as_deref()));
    assert_eq!(Vec::from_iter(ends), [("110 STOP        :B=2", None), ("120 STOP", Some(":B=▒")), ("130 STOP", None)]);
}

#[test]
fn a_mark_in_the_margin_is_no_digit_of_a_number() {
    let marked = GAME.lines().map(|row| format!("{}{row}\n", if row.starts_with("50") { '1' } else { ' ' }));
    assert_reads(&read(&[page(&marked.collect::<String>())]), GAME);
}

#[test]
fn an_inverse_character_is_marked_and_not_guessed() {
    let transcript = read(&[page(&format!("{GAME}\n110 PRINT \"A█B\""))]);
    let row = &transcript.rows[10];
    assert_eq!(row.text, "110 PRINT \"A?B\"");
    assert_eq!(Vec::from_iter(row.choices.iter().filter(|it| it.characters.is_empty()).map(|it| it.at)), [12]);
}

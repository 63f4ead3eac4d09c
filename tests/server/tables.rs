//! Reading the tables.

use onedraw::rules::GAMES;
use serde_json::{Value, json};

use crate::fixture::{Response, ServerFixture};
use crate::runs::{GAME, encode_finished_run, record_finished_run};

/// The rank and name of each row, page by page.
fn read_all_pages(server: &ServerFixture, per_page: u32) -> Vec<Value> {
    let page = |page| {
        let path = format!("/api/scores/{}?page={page}&per_page={per_page}", GAME.name);
        server.get(&path).parse_json()["scores"].as_array().unwrap().clone()
    };
    let rows = (1..).map(page).take_while(|rows| !rows.is_empty()).flatten();
    rows.map(|row| json!([row["rank"], row["name"]])).collect()
}

/// The rank and name of each row, from a reference query that uses no histogram.
fn query_expected_ranking(server: &ServerFixture) -> Vec<Value> {
    let database = server.open_database();
    let sql = "SELECT name FROM scores WHERE game = ? ORDER BY score DESC, id";
    let mut query = database.prepare(sql).unwrap();
    let names = query.query_map([GAME.name], |row| row.get::<_, String>(0)).unwrap();
    (1..).zip(names).map(|(rank, name)| json!([rank, name.unwrap()])).collect()
}

#[test]
fn pages_and_ranks_are_correct_with_ties_and_manual_edits() {
    let server = ServerFixture::start("");
    let replay = record_finished_run(GAME, 1);
    server.submit("Ada", &replay.to_bytes());
    server.insert_rows(
        GAME.name,
        150,
        &format!("{} + n * 7 % 11 - 5", replay.claimed_result().score),
    );
    server.insert_rows("retired", 10, "n * 1000");
    for edit in [
        "",
        "DELETE FROM scores WHERE id % 4 = 0 OR id % 11 = 3",
        "UPDATE scores SET score = score + 3 WHERE id % 5 = 0",
    ] {
        server.open_database().execute_batch(edit).unwrap();
        let expected = query_expected_ranking(&server);
        for per_page in [1, 7, 100] {
            assert_eq!(read_all_pages(&server, per_page), expected, "{edit}");
        }
        assert_eq!(server.get_table(GAME.name)["total"], expected.len());
        let resubmitted = server.submit("Ada", &replay.to_bytes()).parse_json();
        assert!(expected.contains(&json!([resubmitted["rank"], "Ada"])), "{resubmitted}");
    }
}

#[test]
fn the_index_page_shows_every_game_and_links_to_adjacent_pages() {
    let server = ServerFixture::start("");
    assert_eq!(server.get("/").body.matches("No scores yet").count(), GAMES.len());
    GAMES.iter().for_each(|game| server.insert_rows(game.name, 45, "n * 1001"));

    let Response { headers, body, .. } = server.get("/?page=2");
    assert!(headers.contains("text/html; charset=utf-8") && headers.contains("default-src 'none'"));
    assert!(GAMES.iter().all(|game| body.contains(&format!("<h2>{}", game.name))));
    assert_eq!(body.matches("<td>21<td><bdi>P25</bdi><td>25,025").count(), GAMES.len());
    assert!(body.contains("\"?page=1\"") && body.contains("\"?page=3\""));
    assert!(!server.get("/?page=3").body.contains("?page=4"));
    assert!(server.get("/?page=4294967295").body.contains("\"?page=3\""));
}

#[test]
fn an_invalid_request_gets_an_error_that_names_the_cause() {
    let server = ServerFixture::start("");
    server.get("/api/scores/go").assert_error(404, "no such game");
    server.get("/scores.db").assert_error(404, "path not found");
    server.get("/api/scores").assert_error(405, "POST");
    Response::read(server.send("DELETE / HTTP/1.1\r\n\r\n")).assert_error(405, "GET");
    for query in
        ["page=0", "page=-1", "page=x", "page=99999999999", "per_page=101", "rules=-1", "rules=x"]
    {
        let key = query.split('=').next().unwrap();
        server.get(&format!("/api/scores/{}?{query}", GAME.name)).assert_error(400, key);
    }
}

#[test]
fn each_rules_version_has_its_own_table_and_section() {
    let server = ServerFixture::start("");
    let (current, previous) = (GAME.rules_version, GAME.rules_version - 1);
    server.insert_rows(GAME.name, 5, "n * 100000");
    server.open_database().execute("UPDATE scores SET rules = ? WHERE id > 2", [previous]).unwrap();
    assert_eq!(server.submit("Ada", &encode_finished_run(1)).parse_json()["rank"], 3);

    for (query, total, expected) in [
        (String::new(), 3, json!([[1, "P2"], [2, "P1"], [3, "Ada"]])),
        (format!("rules={current}"), 3, json!([[1, "P2"], [2, "P1"], [3, "Ada"]])),
        (format!("rules={previous}"), 3, json!([[1, "P5"], [2, "P4"], [3, "P3"]])),
        (format!("rules={previous}&per_page=2&page=2"), 3, json!([[3, "P3"]])),
        (format!("rules={}", current + 1), 0, json!([])),
    ] {
        let table = server.get(&format!("/api/scores/{}?{query}", GAME.name)).parse_json();
        let rows = table["scores"].as_array().unwrap().iter();
        let rows: Value = rows.map(|row| json!([row["rank"], row["name"]])).collect();
        assert_eq!((&table["total"], rows), (&json!(total), expected), "{query}");
    }

    let heading = format!("{} <small>rules version {previous}</small>", GAME.name);
    let page = server.get("/").body;
    let (current_sections, previous_section) = page.split_once(&heading).unwrap();
    assert!(current_sections.contains("<td>1<td><bdi>P2<") && !current_sections.contains(">P5<"));
    assert!(previous_section.contains("<td>1<td><bdi>P5<") && !previous_section.contains(">P2<"));
    server.open_database().execute("DELETE FROM scores WHERE rules = ?", [previous]).unwrap();
    assert!(!server.get("/").body.contains(&heading));
}

//! Words become text.

#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Pattern};
use palpable_words::{Audience, Phrases, Value, Words};

/// The blanks of each message and attribute, but for those that only choose a form for "you".
fn blanks_by_id(source: &str) -> BTreeMap<String, BTreeSet<String>> {
    let blanks = |pattern: &Pattern<&str>| {
        let tree = format!("{pattern:?}");
        let after = tree.split("VariableReference { id: Identifier { name: \"").skip(1);
        after
            .map(|rest| rest.split('"').next().unwrap().to_owned())
            .filter(|name| !name.ends_with("-is"))
            .collect()
    };
    let mut all = BTreeMap::new();
    for entry in fluent_syntax::parser::parse(source).unwrap().body {
        let Entry::Message(message) = entry else { continue };
        all.extend(message.value.map(|value| (message.id.name.to_owned(), blanks(&value))));
        for attribute in message.attributes {
            all.insert(format!("{}.{}", message.id.name, attribute.id.name), blanks(&attribute.value));
        }
    }
    all
}

#[test]
fn spanish_has_every_phrase_with_the_same_blanks() {
    let english = blanks_by_id(include_str!("../phrases/en.ftl"));
    assert_eq!(english["save.unread-and-kept"].len(), 2);
    assert_eq!(blanks_by_id(include_str!("../phrases/es.ftl")), english);
    assert_eq!(Phrases::spanish().errors(), [""; 0]);
}

#[test]
fn each_language_has_its_own_plurals_and_lists_and_borrows_what_it_lacks() {
    let english = Phrases::english().with_game("has = Has { $things }\nsheep = sheep");
    let polish = "sheep = { $count ->\n [one] owca\n [few] owce\n *[many] owiec\n }";
    let polish = Phrases::new("pl", "language = Polski").with_game(polish).or_game_of(&english);
    let sheep = |count: u32| Words::new("sheep").with("count", count);
    let words = Words::new("has").with("things", vec![sheep(1), sheep(22), sheep(5)]);
    assert_eq!(polish.format(&words), "Has owca, owce and owiec");
    assert_eq!(Phrases::spanish().or_game_of(&english).format(&words), "Has sheep, sheep y sheep");
}

#[test]
fn a_listener_is_you_and_a_name_stays_text() {
    let wins = Words::built_in("outcome.winner").with("who", Value::Person(1));
    let heard_by = |listener| {
        Phrases::english()
            .format_for(&wins, &Audience { names: vec!["A".into(), "{ $who }".into()], listener })
    };
    assert_eq!([heard_by(Some(1)), heard_by(Some(0))], ["You win", "{ $who } wins"]);
}

#[test]
fn a_games_ids_do_not_replace_the_toolkits_but_with_does() {
    let phrases = Phrases::english().with_game("help = Ask a friend").with("in-list", "{1}: {0} {x}");
    assert_eq!([phrases.text("help"), phrases.format(&Words::new("help"))], ["Help", "Ask a friend"]);
    assert_eq!(phrases.fill("in-list", [("place", "{1}"), ("count", "b")]), "b: {1} {x}");
}

#[test]
fn a_broken_file_a_missing_message_and_an_unfilled_blank_are_each_named() {
    let phrases = Phrases::english().with_game("\u{FEFF}good = { $a }\r\nbad = {\r\n");
    assert!(phrases.errors()[0].starts_with("line "), "{:?}", phrases.errors());
    assert_eq!(phrases.format(&Words::new("good").with("a", 1)), "1");
    assert_eq!(phrases.mistakes(), [""; 0]);
    assert_eq!(phrases.format(&Words::new("absent")), "absent");
    phrases.format(&Words::new("good"));
    assert_eq!(phrases.mistakes().len(), 2);
}

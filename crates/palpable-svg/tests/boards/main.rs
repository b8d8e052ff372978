//! Importing and exporting boards, with no presenter.

#![cfg(test)]

mod choosing;
mod css;
mod css_shapes;
mod export;
mod exporters;
mod labels;
mod limits;
mod naming;
mod objects;

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">{body}</svg>"#)
}

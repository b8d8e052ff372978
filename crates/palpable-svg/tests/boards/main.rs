//! Labels tables as people type them, exports of boards that share, and CSS shapes.

#![cfg(test)]

mod css_shapes;
mod export;
mod labels;

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">{body}</svg>"#)
}

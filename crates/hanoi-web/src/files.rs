//! The files of the page. They are built into a release, and read from disk in a debug build, so
//! that an edit shows on reloading.
//!
//! A browser spends longer on a request than on the bytes of one, so the style sheets go as one
//! file, and the limits go inside the page, which can then draw its board without asking anything.

use crate::questions;
use axum::http::header::{CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use std::borrow::Cow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// In order, since a later sheet overrides an earlier one.
const STYLES: [&str; 7] = ["base", "controls", "board", "play", "lessons", "figures", "sheets"];

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub(crate) async fn serve(uri: Uri, headers: HeaderMap) -> Response {
    let wanted = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let Some(bytes) = contents(wanted) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let tag = format!("\"{:x}\"", BuildHasherDefault::<DefaultHasher>::new().hash_one(&bytes));
    if headers.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, [(ETAG, tag)]).into_response();
    }
    let kind = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    };
    ([(CONTENT_TYPE, kind), (ETAG, &tag)], bytes).into_response()
}

fn contents(wanted: &str) -> Option<Cow<'static, [u8]>> {
    let read = |name: &str| Some(Page::get(name)?.data);
    match wanted {
        "index.html" => {
            let limits = questions::limits::all().to_string();
            let page = String::from_utf8_lossy(&read("index.html")?).replace("\"LIMITS\"", &limits);
            Some(page.into_bytes().into())
        }
        "styles/all.css" => {
            let sheets = STYLES.iter().map(|name| read(&format!("styles/{name}.css")));
            Some(sheets.collect::<Option<Vec<_>>>()?.concat().into())
        }
        // The request picks a name from the page's own list, and is never itself used as a path.
        _ => read(&Page::iter().find(|name| name == wanted)?),
    }
}

//! Which request goes where, and how a failure becomes a reply.

use crate::guard::Ends;
use crate::proofs::Proofs;
use crate::questions::{Tutor, limits::MAX_BYTES};
use crate::{Settings, files};
use axum::body::Body;
use axum::extract::rejection::JsonRejection;
use axum::extract::{ConnectInfo, DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use hanoi::Error;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;
use tokio::sync::Semaphore;

#[cfg(test)]
mod tests;

/// The page runs only its own scripts, and the browser itself stops any text becoming markup.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'; require-trusted-types-for 'script'";

/// The most heavy questions that are worked on at once. When a whole class pastes its lists, the rest
/// wait without a thread or a table, and hints go past them.
const MAX_HEAVY: usize = 2;

struct App {
    names: Vec<String>,
    tutor: Tutor,
    heavy: Arc<Semaphore>,
    proofs: Proofs,
}

type Shared = State<Arc<App>>;
type Sent<T> = Result<Json<T>, JsonRejection>;
type Reply = Result<Response, Refusal>;

pub(crate) fn router(settings: Settings) -> Router {
    let names = settings.names.clone();
    let heavy = Arc::new(Semaphore::new(MAX_HEAVY));
    let app =
        Arc::new(App { names, tutor: Tutor::default(), heavy, proofs: Proofs::new(settings) });
    Router::new()
        .route("/api/ask", post(ask))
        .route("/api/job", get(job).post(start).delete(cancel))
        .route("/api/proofs/{pegs}", get(finished))
        .route("/api/proofs/{pegs}/{name}", get(download))
        .fallback(get(files::serve))
        .layer(DefaultBodyLimit::max(MAX_BYTES))
        .layer(middleware::from_fn_with_state(app.clone(), guard))
        .with_state(app)
}

async fn guard(
    app: Shared,
    ConnectInfo(ends): ConnectInfo<Ends>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match ends.admit(request.headers(), &app.names) {
        Ok(()) => next.run(request).await,
        Err(cause) => Refusal(StatusCode::FORBIDDEN, cause.into()).into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn ask(app: Shared, question: Sent<crate::questions::Question>) -> Reply {
    let Json(question) = question?;
    let turn =
        if question.is_heavy() { app.heavy.clone().acquire_owned().await.ok() } else { None };
    reply(move || {
        // The work holds the turn, since it goes on even if its request is abandoned.
        let _turn = turn;
        app.tutor.answer(question)
    })
    .await
}

async fn job(app: Shared, ConnectInfo(ends): ConnectInfo<Ends>) -> Json<Value> {
    Json(json!({ "local": ends.is_local(), "job": app.proofs.job(ends.is_local()) }))
}

#[derive(Deserialize)]
struct Target {
    pegs: usize,
    discs: usize,
}

async fn start(app: Shared, ends: ConnectInfo<Ends>, target: Sent<Target>) -> Reply {
    check_local(*ends)?;
    let Json(Target { pegs, discs }) = target?;
    let worker = app.clone();
    off_thread(move || worker.proofs.start(pegs, discs)).await?;
    Ok(job(app, ends).await.into_response())
}

async fn cancel(app: Shared, ends: ConnectInfo<Ends>) -> Reply {
    check_local(*ends)?;
    app.proofs.cancel();
    Ok(job(app, ends).await.into_response())
}

async fn finished(app: Shared, ends: ConnectInfo<Ends>, Path(pegs): Path<usize>) -> Reply {
    // The cause can name a folder, which is no business of the classroom's.
    let told = move |error| match error {
        Error::Input(_) | Error::Machine(_) if !ends.is_local() => {
            Error::Machine("the folder of proofs cannot be read just now".into())
        }
        other => other,
    };
    reply(move || app.proofs.finished(pegs).map_err(told)).await
}

async fn download(app: Shared, Path((pegs, name)): Path<(usize, String)>) -> Reply {
    let file = off_thread(move || Ok(app.proofs.open(pegs, &name))).await?;
    let (file, length) =
        file.ok_or_else(|| Refusal(StatusCode::NOT_FOUND, "there is no such file".into()))?;
    let stream = tokio_util::io::ReaderStream::with_capacity(tokio::fs::File::from(file), 1 << 18);
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::CONTENT_DISPOSITION, "attachment"),
        (header::CONTENT_LENGTH, &length.to_string()),
    ];
    Ok((headers, Body::from_stream(stream)).into_response())
}

fn check_local(ends: Ends) -> Result<(), Refusal> {
    let cause = "only the machine that runs the server can start or cancel a proof";
    if ends.is_local() { Ok(()) } else { Err(Refusal(StatusCode::FORBIDDEN, cause.into())) }
}

async fn reply(work: impl FnOnce() -> hanoi::Result<Value> + Send + 'static) -> Reply {
    off_thread(move || Ok(Json(work()?).into_response())).await
}

/// One thread serves every connection, so it never computes or reads a folder.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> hanoi::Result<T> + Send + 'static,
) -> Result<T, Refusal> {
    let done = tokio::task::spawn_blocking(work).await;
    Ok(done.map_err(|cause| Error::Machine(cause.to_string()))??)
}

struct Refusal(StatusCode, String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Input(_) => StatusCode::BAD_REQUEST,
            Error::Limit(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Error::Machine(_) | Error::Cancelled => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self(status, error.to_string())
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Self(status, format!("a request is at most {} MiB", MAX_BYTES >> 20))
            }
            _ => Self(StatusCode::BAD_REQUEST, rejection.body_text()),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

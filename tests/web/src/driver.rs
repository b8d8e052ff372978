//! The conformance kit's hands in a page.

use std::cell::RefCell;
use std::ops::DerefMut;
use std::rc::Rc;

use gloo_timers::future::{TimeoutFuture, sleep};
use js_sys::{Function, Promise, Reflect};
use palpable::conformance::Driver;
use palpable::headless::{Line, Saboteur, find};
use palpable::interact::accesskit::TreeUpdate;
use palpable::runtime::Target;
use palpable::web::Mounted;
use palpable::{Game, Host, Input, Launch, Viewport};
use serde_json::{Value, json};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;

pub(crate) struct PageDriver<G: Game> {
    game: Mounted<G>,
    saboteur: Saboteur,
    place: Element,
    updates: Rc<RefCell<Vec<TreeUpdate>>>,
    script: String,
}

/// Calls one of the functions that the test has put in the page.
fn call(name: &str, argument: &JsValue) -> Result<JsValue, String> {
    let function = Reflect::get(&js_sys::global(), &name.into()).map(JsCast::unchecked_into::<Function>);
    function
        .and_then(|function| function.call1(&JsValue::NULL, argument))
        .map_err(|thrown| format!("{thrown:?}"))
}

async fn drive(order: Value) -> Result<(), String> {
    let done: Promise = call("drive", &order.to_string().into())?.unchecked_into();
    JsFuture::from(done).await.map(drop).map_err(|thrown| format!("{thrown:?}"))
}

async fn resize(place: &Element, Viewport { size, scale_factor }: Viewport) -> Result<(), String> {
    let style = format!("position:fixed;left:40px;top:40px;width:{}px;height:{}px", size.width, size.height);
    _ = place.set_attribute("style", &style);
    drive(json!(["density", scale_factor])).await
}

impl<G: Game> PageDriver<G> {
    async fn input(&self, input: Input) -> Result<(), String> {
        let order = match input {
            Input::KeyDown { chord, .. } => json!(["keydown", chord.to_string()]),
            Input::KeyUp(key) => json!(["keyup", palpable::Chord::from(key).to_string()]),
            Input::PointerDown(pointer, at, _) => json!(["down", format!("{pointer:?}"), at.x, at.y]),
            Input::PointerMove(pointer, at) => json!(["move", format!("{pointer:?}"), at.x, at.y]),
            Input::PointerUp(pointer, at, _) => json!(["up", format!("{pointer:?}"), at.x, at.y]),
            Input::Zoom(at, factor) => json!(["wheel", at.x, at.y, factor]),
            // The key has typed it.
            Input::Text(_) => return Ok(()),
            // No mouse or keyboard can make the rest.
            other => {
                self.game.host().input(other);
                return Ok(());
            }
        };
        call("enter", &self.place)?;
        drive(order).await
    }
}

impl<G: Game> Driver<G> for PageDriver<G> {
    async fn start(mut launch: Launch, game: G) -> Result<Self, String> {
        let place: Element = call("newPlace", &JsValue::NULL)?.unchecked_into();
        resize(&place, launch.viewport()).await?;
        let saboteur = Saboteur::new(&mut launch);
        let game = Mounted::new(&place, launch, game).map_err(|error| error.to_string())?;
        let mut driver = Self { game, saboteur, place, updates: Rc::default(), script: String::new() };
        driver.play("").await?;
        let updates = Rc::clone(&driver.updates);
        driver.game.observe_mirror(move |update| updates.borrow_mut().push(update.clone()));
        Ok(driver)
    }

    fn host(&mut self) -> impl DerefMut<Target = Host<G>> {
        self.game.host()
    }

    async fn play(&mut self, line: &str) -> Result<(), String> {
        self.script.extend([line, "\n"]);
        match line.parse()? {
            Line::Inputs(inputs) => {
                for input in inputs {
                    self.input(input).await?;
                }
            }
            Line::Assist(action, name) => {
                let id = find(self.game.host().scene(), &name, false)?;
                self.game.host().input(Input::Assist(action, id));
            }
            Line::Do(name) => self.game.host().input(palpable::Input::Action(name)),
            Line::Presenter(name) => {
                self.game.host().request_presenter(&name).map_err(|error| error.to_string())?
            }
            Line::Fail(sabotage) => self.saboteur.strike(sabotage, &mut self.game.host()),
            Line::Resize(size, scale) => {
                resize(&self.place, Viewport { size, scale_factor: scale.unwrap_or(1.0) }).await?
            }
            Line::Wait(time) | Line::Tick(time) => sleep(time).await,
            other => return Err(format!("a page has no {other:?}")),
        }
        self.game.settle();
        while self.game.host().is_waiting() {
            TimeoutFuture::new(2).await;
        }
        Ok(())
    }

    fn mirror_updates(&mut self) -> Vec<TreeUpdate> {
        self.game.settle();
        self.updates.take()
    }

    fn target(&self) -> Target {
        self.game.target()
    }

    fn script(&mut self) -> String {
        self.script.clone()
    }

    fn resources(&self) -> Vec<(&'static str, usize)> {
        let counts = call("census", &JsValue::NULL)
            .and_then(|counts| js_sys::JSON::stringify(&counts).map_err(|thrown| format!("{thrown:?}")));
        let counts: Value =
            serde_json::from_str(&String::from(counts.expect("the page counts"))).expect("it is JSON");
        let count = |name: &str| serde_json::from_value(counts[name].clone()).expect("the page counts that");
        ["roots", "pictures", "canvases", "contexts", "listeners"].map(|name| (name, count(name))).into()
    }
}

impl<G: Game> Drop for PageDriver<G> {
    fn drop(&mut self) {
        self.game.host().close();
        self.place.remove();
    }
}

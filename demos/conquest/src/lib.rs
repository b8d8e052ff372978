//! A short territory game against the computer. `--board FILE.svg` plays it on any map.

mod map;
mod scenery;
mod war;

use std::rc::Rc;
use std::time::Duration;

use palpable::svg::Import;
use palpable::{Action, Context, Event, Game, Icon, Launch, Placing, Rules, Start, View};

pub use self::map::Map;
pub use self::war::{Army, Phase, War};

/// Long enough to hear each of the computer's moves.
const PAUSE: Duration = Duration::from_millis(1800);

/// What a player can point at, and the counters that are dragged.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named for what it shows")]
pub enum Key {
    Land(usize),
    Counter(usize),
    /// An object of the board that is no land, because it is covered.
    Hidden(String),
    News(usize),
    Troops,
    Confirm,
}

/// What the game's actions and its timer send it.
#[derive(Debug)]
#[expect(missing_docs, reason = "each is named for what it asks")]
pub enum Message {
    EndTurn,
    New,
    Status,
    Computer,
}

/// An order that waits for its number of troops.
#[derive(Clone, Copy, Debug)]
struct Order {
    /// Where they come from, unless they are new.
    from: Option<usize>,
    to: usize,
    troops: u32,
    most: u32,
}

/// The whole state.
#[derive(Debug)]
pub struct Conquest {
    /// The lands and their borders.
    pub map: Rc<Map>,
    /// Who holds what.
    pub war: War,
    placing: Placing<Key>,
    order: Option<Order>,
    /// What has happened, the latest last.
    news: Vec<String>,
    games: u64,
    /// Whether the game writes the lands' names, as it does on its own map.
    draws_names: bool,
}

/// The window that it is played in.
pub fn launch() -> Launch {
    let launch = Launch::new("Conquest")
        .size(1240.0, 720.0)
        .option("board", "FILE", "play on this SVG map")
        .option("objects", "SELECTOR", "choose which of its shapes are lands");
    Launch { layout: 1, ..launch }
}

impl Default for Conquest {
    fn default() -> Self {
        let map = Import::default().read(include_bytes!("../assets/marches.svg")).and_then(Map::new);
        Self { draws_names: true, ..Self::on(map.expect("the built-in map is sound")) }
    }
}

impl Rules<Key> for (&Map, &War) {
    fn targets(&self, from: &Key) -> Result<Vec<Key>, String> {
        let (&(map, war), &Key::Land(from)) = (self, from) else { return Ok(Vec::new()) };
        match (war.armies[from], war.enemies(map, from)) {
            (Army { yours: false, .. }, _) => Err("Choose a land of yours to attack from".into()),
            (Army { troops: ..2, .. }, _) => Err("An attack needs two troops, since one must stay".into()),
            (_, enemies) if enemies.is_empty() => Err("It borders no enemy".into()),
            (_, enemies) => Ok(enemies.into_iter().map(Key::Land).collect()),
        }
    }

    fn why_not(&self, _: &Key, to: &Key) -> Option<String> {
        matches!(*to, Key::Land(to) if !self.1.armies[to].yours).then(|| "They share no border".into())
    }
}

impl Conquest {
    /// A game on this map.
    pub fn on(map: Map) -> Self {
        Self {
            war: War::new(map.lands.len(), 0),
            map: map.into(),
            placing: Placing::default(),
            order: None,
            news: Vec::new(),
            games: 0,
            draws_names: false,
        }
    }

    fn report(&mut self, news: Option<String>, context: &mut Context<Self>) {
        for news in news.iter() {
            context.announce(news);
        }
        self.news.extend(news);
        match self.war.phase {
            Phase::Computer(_) => _ = context.after(PAUSE, Message::Computer),
            Phase::Attack => {}
            Phase::Reinforce(_) | Phase::Over => context.announce(self.war.status()),
        }
    }

    fn carry_out(&mut self, Order { from, to, troops, most }: Order, context: &mut Context<Self>) {
        if let Some(from) = from {
            let news = self.war.battle(&self.map, from, to, troops);
            return self.report(Some(news), context);
        }
        self.war.armies[to].troops += troops;
        self.war.phase = if troops < most { Phase::Reinforce(most - troops) } else { Phase::Attack };
        context.announce(self.war.status());
    }

    fn on_the_map(&mut self, event: &Event<Self>, context: &mut Context<Self>) {
        match (self.war.phase, event) {
            (Phase::Attack, _) => {
                if let Some((Key::Land(from), Key::Land(to))) =
                    self.placing.apply(event, &(&*self.map, &self.war), context)
                {
                    let most = self.war.armies[from].troops - 1;
                    self.order = Some(Order { from: Some(from), to, troops: most, most });
                }
            }
            (Phase::Reinforce(most), &Event::Activate { key: Key::Land(to), .. })
                if self.war.armies[to].yours =>
            {
                self.order = Some(Order { from: None, to, troops: most, most });
            }
            (_, Event::Activate { .. }) => context.refuse(self.war.status()),
            _ => {}
        }
    }

    fn dialog(&self, view: &mut View<Key>, order: Order) {
        let name = |land: usize| &self.map.lands[land].name;
        let (title, verb) = match order.from {
            Some(from) => (format!("Attack {} from {}", name(order.to), name(from)), "Attack"),
            None => (format!("Reinforce {}", name(order.to)), "Place"),
        };
        view.dialog(&title, |ui| {
            let troops = ui.stepper(Key::Troops, "Troops", &format!("{} of {}", order.troops, order.most));
            let troops = troops.map(|stepper| stepper.range(order.troops.into(), 1.0..=order.most.into()));
            ui.column([troops, ui.grid(2, [ui.default_button(Key::Confirm, verb), ui.action("cancel")])])
        });
    }
}

impl Game for Conquest {
    type Key = Key;
    type Message = Message;

    fn launch(&mut self, arguments: &[String], _: &mut Launch) -> Start {
        let (file, import) = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] => return Start::Play,
            &["--board", file] => (file, Import::default()),
            &(["--board", file, "--objects", lands] | ["--objects", lands, "--board", file]) => {
                (file, Import::default().objects(lands))
            }
            _ => {
                return Start::Refuse(
                    "its own arguments are --board FILE.svg [--objects SELECTOR]; try --help".into(),
                );
            }
        };
        match import.open(file).and_then(Map::new) {
            Ok(map) if map.lands.len() >= 2 => *self = Self::on(map),
            Ok(_) => {
                return Start::Refuse(format!(
                    "{file}: a map needs two lands or more; name its shapes, or give --objects"
                ));
            }
            Err(error) => return Start::Refuse(format!("{file}: {error}")),
        }
        Start::Play
    }

    fn ready(&mut self, context: &mut Context<Self>) {
        self.war = War::new(self.map.lands.len(), context.seed().wrapping_add(self.games));
        self.games += 1;
        self.news.clear();
        self.placing.release();
        context.announce(self.war.status());
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match (&event, &mut self.order) {
            (&Event::Adjust { by, .. }, Some(order)) => {
                order.troops = order.troops.saturating_add_signed(by).clamp(1, order.most)
            }
            (Event::Activate { key: Key::Confirm, .. }, order) => {
                if let Some(order) = order.take() {
                    self.carry_out(order, context);
                }
            }
            (Event::Cancel { .. }, order @ Some(_)) => *order = None,
            (Event::Message(Message::EndTurn), _) => {
                self.placing.release();
                let news = self.war.end_turn(&self.map);
                self.report(Some(news), context);
            }
            (Event::Message(Message::New), _) => self.ready(context),
            (Event::Message(Message::Computer), _) => {
                let news = self.war.computer_step(&self.map);
                self.report(news, context);
            }
            (Event::Message(_), _) => context.announce(self.war.status()),
            _ => self.on_the_map(&event, context),
        }
    }

    fn view(&self, view: &mut View<Key>) {
        scenery::show_map(view, &self.map, &self.war);
        view.placing(&self.placing);
        let zoom = view.board_with_panel(self.map.board.bounds(), &self.war.status(), |ui| {
            let score = format!(
                "You hold {} lands, and the computer {}.",
                self.war.lands(true),
                self.war.lands(false)
            );
            let button = ui.action(if self.war.phase == Phase::Over { "new" } else { "end-turn" });
            let news =
                self.news.iter().enumerate().rev().take(20).map(|(at, news)| ui.readout(Key::News(at), news));
            ui.column([
                ui.row([button.grow()].into_iter().chain(scenery::dice(&self.war.dice))),
                ui.text(&score),
                ui.list("News", f64::INFINITY, news),
            ])
        });
        if self.draws_names {
            scenery::show_names(view, &self.map, zoom);
        }
        if let Some(order) = self.order {
            self.dialog(view, order);
        }
    }

    fn actions(&self) -> Vec<Action<Message>> {
        let why_not_end = (self.war.phase != Phase::Attack).then(|| self.war.status());
        let why_not_new =
            matches!(self.war.phase, Phase::Computer(_)).then_some("Wait for the computer's turn to end");
        vec![
            Action::new(Message::EndTurn, "End turn").key("E").icon(Icon::FLAG).unless(why_not_end),
            Action::new(Message::Status, "What to do now").key("S").in_dialogs(),
            Action::new(Message::New, "New game").id("new").icon(Icon::RESTART).unless(why_not_new),
        ]
    }
}

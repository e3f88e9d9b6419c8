//! The graph: a canvas that pans, zooms and hit-tests by itself, so that it stays live while the worker is busy.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::render::{AnimationFrame, request_animation_frame};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCanvasElement, ResizeObserver};
use yew::prelude::*;

use super::camera::{Camera, CameraHandle, CanvasPoint};
use super::canvas::Canvas;
use super::minimap::Minimap;
use super::motion::{Motion, prefers_reduced_motion};
use super::navigation::{Direction, central_ops, shift_by_key, shift_by_text, shift_of_pair, shift_of_pairs, walk};
use crate::draw::{Emphasis, Mark, MarkKind, Picture, Removal, Theme};
use crate::layout::{Hit, NodeKind, Point, Rect, Scene, Target};
use crate::web::widgets::{Icon, Shared};
use crate::workspace::stepping::Command;
use crate::workspace::{self, Drawing, Pick, Request};

/// A press that moves no further than this, in CSS pixels, is a click.
const CLICK_SLACK: f64 = 4.0;
const ZOOM_STEP: f64 = 1.25;
const PAN_STEP: f64 = 80.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn mark(name: &str, options: JsValue);
}

#[derive(PartialEq, Properties)]
pub(super) struct GraphProps {
    pub drawing: Option<Shared<Drawing>>,
    /// The drawing is of another text than the editor's, so its ops cannot be picked.
    pub is_stale: bool,
    /// Of the text that the drawing is of.
    pub revision: Option<u32>,
    pub selection: Option<Target>,
    pub hovered: Option<Target>,
    /// About `hovered`.
    pub tooltip: AttrValue,
    pub marks: Shared<Vec<Mark>>,
    pub removal: Option<Shared<Removal>>,
    /// Each new one is brought into sight.
    pub reveal: Option<Shared<Target>>,
    pub camera: Shared<CameraHandle>,
    pub theme: Theme,
    pub on_request: Callback<Request>,
}

impl GraphProps {
    fn request(&self, request: Request) {
        if !self.is_stale {
            self.on_request.emit(request);
        }
    }
}

pub(super) enum Msg {
    Frame,
    /// The size of the canvas or its fonts have changed.
    Refresh,
    Down(PointerEvent),
    Move(PointerEvent),
    Up(PointerEvent),
    Leave,
    Wheel(WheelEvent),
    Key(KeyboardEvent),
    DoubleClick(MouseEvent),
    Minimap(PointerEvent),
    Zoom(f64),
    Fit,
}

#[derive(Default)]
pub(super) struct GraphView {
    canvas: NodeRef,
    minimap: NodeRef,
    camera: Camera,
    emphasis: Emphasis,
    motion: Option<Motion>,
    /// The pointers that are down, and where each was last.
    pointers: Vec<(i32, CanvasPoint)>,
    /// How far they have moved since the first went down.
    travel: f64,
    /// What is under a pointer that is not down, and where it came upon it.
    pointed: Option<(Hit, CanvasPoint)>,
    /// The picture and the view before the user began to type. Half-typed text is laid out very differently, so the
    /// place is measured from these for as long as the user does not move the camera.
    before_typing: Option<(Shared<Drawing>, Camera)>,
    /// The views that jumps along stubs have left.
    jumps: Vec<Camera>,
    /// Whether the user has yet to move the camera from where it started.
    is_first_view: bool,
    /// What the next frame has yet to do. A hidden canvas has no size, so its first view has to wait.
    needs_start: bool,
    needs_reveal: bool,
    needs_minimap: bool,
    needs_mark: bool,
    frame: Option<AnimationFrame>,
    listeners: Vec<EventListener>,
    observer: Option<ResizeObserver>,
}

fn spot(event: &MouseEvent) -> CanvasPoint {
    let corner = event.target_unchecked_into::<Element>().get_bounding_client_rect();
    (f64::from(event.client_x()) - corner.left(), f64::from(event.client_y()) - corner.top())
}

impl Component for GraphView {
    type Message = Msg;
    type Properties = GraphProps;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn changed(&mut self, ctx: &Context<Self>, old: &GraphProps) -> bool {
        let props = ctx.props();
        let Some(drawing) = &props.drawing else { return true };
        let scene = &drawing.scene;
        let is_same = drawing.camera == workspace::Camera::Same && props.revision == old.revision;
        if props.drawing != old.drawing && !is_same {
            self.motion = None;
            match old
                .drawing
                .as_ref()
                .filter(|old| !old.scene.nodes.is_empty() && drawing.camera != workspace::Camera::Start)
            {
                Some(before)
                    if matches!(drawing.camera, workspace::Camera::Keep(_)) && props.revision != old.revision =>
                {
                    self.keep_place_after_edit(before, scene);
                }
                Some(before) => self.keep_place(props, &before.scene, drawing),
                None => {
                    self.before_typing = None;
                    self.needs_start = true;
                }
            }
            self.needs_mark = true;
            self.pointed = None;
            self.jumps.clear();
        }
        self.needs_minimap |= props.drawing != old.drawing || props.theme != old.theme;
        self.needs_reveal |= props.reveal != old.reveal;
        self.light(props, scene);
        self.request_frame(ctx);
        true
    }

    fn update(&mut self, ctx: &Context<Self>, message: Msg) -> bool {
        let props = ctx.props();
        let Some(drawing) = &props.drawing else { return false };
        let scene = &drawing.scene;
        if !matches!(message, Msg::Frame | Msg::Refresh | Msg::Move(_) | Msg::Leave) {
            self.is_first_view = false;
            self.before_typing = None;
        }
        match message {
            Msg::Frame => {
                self.frame = None;
                self.paint(props, drawing);
                if self.motion.is_some() {
                    self.request_frame(ctx);
                }
                return true;
            }
            Msg::Refresh => {}
            Msg::Down(event) if event.button() == 2 => return false,
            Msg::Down(event) => {
                let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
                self.travel = if self.pointers.is_empty() { 0.0 } else { f64::INFINITY };
                self.pointers.push((event.pointer_id(), spot(&event)));
            }
            Msg::Move(event) if self.pointers.is_empty() => return self.point_at(ctx, scene, Some(spot(&event))),
            Msg::Move(event) => self.dragged(event.pointer_id(), spot(&event)),
            Msg::Up(event) => {
                let was_down = self.pointers.extract_if(.., |(id, _)| *id == event.pointer_id()).count() > 0;
                if was_down && self.travel <= CLICK_SLACK && event.type_() == "pointerup" {
                    self.click(props, scene, spot(&event), event.shift_key());
                }
            }
            Msg::Leave => return self.point_at(ctx, scene, None),
            Msg::Wheel(event) => {
                self.wheel(&event);
                self.point_at(ctx, scene, None);
            }
            Msg::Key(event) => {
                if self.key(props, scene, &event) {
                    event.prevent_default();
                }
            }
            Msg::DoubleClick(event) => {
                if let Some(Hit::Target(target)) = self.hit(scene, spot(&event)) {
                    fold(props, scene, target);
                }
            }
            Msg::Minimap(event) if event.buttons() == 0 => return false,
            Msg::Minimap(event) => {
                let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
                self.camera.center_on(Minimap::new(scene.bounds()).point(spot(&event)));
            }
            Msg::Zoom(factor) => self.camera.zoom_by(factor, scene.bounds()),
            Msg::Fit => self.camera.fit(scene.bounds()),
        }
        self.request_frame(ctx);
        false
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        let props = ctx.props();
        let link = ctx.link();
        let zoom = self.camera.zoom;
        let scene = props.drawing.as_ref().map(|drawing| &drawing.scene);
        let bounds = scene.map(Scene::bounds).unwrap_or_default();
        let is_empty = scene.is_some_and(|scene| scene.nodes.is_empty());
        let fits = is_empty || self.camera.width == 0.0 || self.camera.area().contains(bounds);
        let tip = self.pointed.filter(|(hit, _)| Some(hit.target()) == props.hovered && !props.tooltip.is_empty());
        html! {
            <div class={classes!("graph", props.is_stale.then_some("stale"))}>
                <canvas
                    ref={&self.canvas}
                    class={classes!("scene", self.pointed.map(|_| "pointing"))}
                    tabindex="0"
                    role="application"
                    aria-label="Graph. Enter selects an op, the arrow keys walk along the edges, and the inspector describes the selection."
                    aria-describedby="selection"
                    onpointerdown={link.callback(Msg::Down)}
                    onpointermove={link.callback(Msg::Move)}
                    onpointerup={link.callback(Msg::Up)}
                    onpointercancel={link.callback(Msg::Up)}
                    onpointerout={link.callback(|_| Msg::Leave)}
                    ondblclick={link.callback(Msg::DoubleClick)}
                    onkeydown={link.callback(Msg::Key)}
                />
                <div class="floating minimap" hidden={fits}>
                    <canvas ref={&self.minimap} onpointerdown={link.callback(Msg::Minimap)} onpointermove={link.callback(Msg::Minimap)} />
                    <div style={Minimap::new(bounds).viewport_style(&self.camera)} />
                </div>
                <div class="floating zoom" hidden={is_empty}>
                    {Icon::Minus.button("Zoom out", link.callback(|_| Msg::Zoom(1.0 / ZOOM_STEP)))}
                    <button class="button level" title="Actual size" onclick={link.callback(move |_| Msg::Zoom(1.0 / zoom))}>
                        {format!("{}%", (zoom * 100.0).round() as u32)}
                    </button>
                    {Icon::Plus.button("Zoom in", link.callback(|_| Msg::Zoom(ZOOM_STEP)))}
                    {Icon::Fit.button("Fit", link.callback(|_| Msg::Fit))}
                </div>
                if let Some((_, spot)) = tip {
                    <code class="floating tooltip" role="tooltip" style={self.tooltip_style(spot)}>{&props.tooltip}</code>
                }
                if is_empty {
                    <p class="graph-message"><strong>{"Nothing to draw"}</strong>{"Paste MLIR, drop a file, or pick an example."}</p>
                }
            </div>
        }
    }

    fn rendered(&mut self, ctx: &Context<Self>, first_render: bool) {
        let Some(canvas) = self.canvas.cast::<Element>().filter(|_| first_render) else { return };
        let on_wheel = ctx.link().callback(Msg::Wheel);
        let refresh = ctx.link().callback(|()| Msg::Refresh);
        // yew's own wheel listener is passive, and so could not stop the browser from zooming the page.
        let active = EventListenerOptions::enable_prevent_default();
        self.listeners.push(EventListener::new_with_options(&canvas, "wheel", active, move |event| {
            event.prevent_default();
            on_wheel.emit(event.clone().unchecked_into());
        }));
        let on_fonts = refresh.clone();
        self.listeners
            .push(EventListener::new(&gloo::utils::document().fonts(), "loadingdone", move |_| on_fonts.emit(())));
        let on_resize = Closure::<dyn Fn()>::new(move || refresh.emit(())).into_js_value();
        self.observer =
            ResizeObserver::new(on_resize.unchecked_ref()).ok().inspect(|observer| observer.observe(&canvas));
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.observer.take().inspect(ResizeObserver::disconnect);
    }
}

/// Brings `target` into sight. For a step, that takes in as many of the marked ops as fit, and is seen as a pan.
fn reveal(
    camera: &mut Camera,
    motion: &mut Option<Motion>,
    props: &GraphProps,
    emphasis: &Emphasis,
    scene: &Scene,
    target: Target,
) {
    const NEIGHBOURS: usize = 16;
    let Some(own) = scene.node_for(target).map(|node| node.head()) else { return };
    if Some(target) == props.selection {
        return camera.reveal_legibly(own);
    }
    let before = *camera;
    let room = camera.area();
    let fits = |rect: &Rect| rect.width() <= room.width() * 3 / 4 && rect.height() <= room.height() * 3 / 4;
    let marked = props
        .marks
        .iter()
        .filter(|mark| mark.kind != MarkKind::Value)
        .take(NEIGHBOURS)
        .filter_map(|mark| Some(scene.node_for(mark.target)?.head()));
    let wanted =
        marked.chain(emphasis.ghost_rects()).fold(own, |all, rect| Some(all.union(rect)).filter(fits).unwrap_or(all));
    if wanted.overlaps(room) && fits(&wanted) {
        camera.nudge(wanted)
    } else {
        camera.reveal(wanted)
    }
    Motion::pan(motion, &before, camera);
}

/// Folds or unfolds `target`, if it is an op with regions.
fn fold(props: &GraphProps, scene: &Scene, target: Target) {
    let has_regions = scene.node_for(target).is_some_and(|node| matches!(node.kind, NodeKind::Open | NodeKind::Folded));
    if let (Target::Op(op), true) = (target, has_regions) {
        props.request(Request::Fold(op));
    }
}

impl GraphView {
    /// Moves the camera as far as what it looks at has moved between two scenes of one text.
    fn keep_place(&mut self, props: &GraphProps, old: &Scene, Drawing { scene, camera, op_pairs, .. }: &Drawing) {
        let area = self.camera.area();
        let shift = match *camera {
            workspace::Camera::Morph(ops) => ops
                .and_then(|ops| shift_of_pair(old, scene, ops, area))
                .or_else(|| shift_by_key(old, scene, None, area)),
            workspace::Camera::Keep(anchor) => shift_by_key(old, scene, anchor, area),
            workspace::Camera::Follow => shift_of_pairs(old, scene, op_pairs, area),
            workspace::Camera::Start | workspace::Camera::Same => None,
        };
        let shift = shift.unwrap_or_default();
        self.before_typing = None;
        self.move_camera(shift, scene);
        if matches!(camera, workspace::Camera::Morph(_)) && !self.needs_start && !prefers_reduced_motion() {
            self.motion = Some(Motion::morph(old, scene, props.removal.as_deref(), shift, self.camera.area()));
        }
    }

    fn keep_place_after_edit(&mut self, old: &Shared<Drawing>, scene: &Scene) {
        let bases = self.before_typing.clone().into_iter().chain([(old.clone(), self.camera)]);
        let mut found =
            bases.filter_map(|(base, camera)| Some((shift_by_text(&base.scene, scene, camera.area())?, base, camera)));
        let Some((shift, base, camera)) = found.next() else { return self.move_camera(Point::default(), scene) };
        self.camera = Camera { height: self.camera.height, ..camera };
        self.before_typing = Some((base, camera));
        self.move_camera(shift, scene);
    }

    fn move_camera(&mut self, shift: Point, scene: &Scene) {
        self.camera.x += f64::from(shift.x);
        self.camera.y += f64::from(shift.y);
        self.needs_start |= scene.nodes_in(self.camera.area()).next().is_none();
    }

    fn request_frame(&mut self, ctx: &Context<Self>) {
        let link = ctx.link().clone();
        self.frame.get_or_insert_with(|| request_animation_frame(move |_| link.send_message(Msg::Frame)));
    }

    fn light(&mut self, props: &GraphProps, scene: &Scene) {
        self.emphasis = Emphasis::default();
        let hovered =
            self.pointed.map(|(hit, _)| hit.target()).or(props.hovered).filter(|&t| Some(t) != props.selection);
        props.selection.into_iter().chain(hovered).for_each(|target| self.emphasis.select(scene, target));
        self.emphasis.mark(scene, &props.marks);
        props.removal.iter().for_each(|removal| self.emphasis.remove(scene, removal));
    }

    fn paint(&mut self, props: &GraphProps, drawing: &Drawing) {
        let Some(element) = self.canvas.cast::<HtmlCanvasElement>() else { return };
        let scene = &drawing.scene;
        let theme = props.theme;
        let camera = &mut self.camera;
        let width = f64::from(element.client_width());
        let height = f64::from(element.client_height());
        if width > 0.0 && height > 0.0 {
            // A pane that opens or closes beside the graph leaves the middle in the middle.
            camera.drag(((width - camera.width) / 2.0, 0.0));
            // An embedded page is given its height only after its first picture.
            let is_unsettled =
                height != camera.height && self.is_first_view && crate::web::platform::embedding().is_some();
            self.needs_start |= is_unsettled;
            self.needs_reveal |= is_unsettled;
            self.before_typing.take_if(|_| camera.width != width);
            camera.width = width;
            camera.height = height;
            if std::mem::take(&mut self.needs_start) {
                camera.start(scene);
                self.is_first_view = true;
            }
            let wanted = props.reveal.as_ref().filter(|_| self.needs_reveal);
            if let Some(&target) = wanted.map(|target| &**target) {
                let area = camera.area();
                reveal(camera, &mut self.motion, props, &self.emphasis, scene, target);
                self.before_typing.take_if(|_| camera.area() != area);
            }
            self.needs_reveal = false;
            if let Some(viewport) = props.camera.wanted.take() {
                camera.set_viewport(scene, viewport);
                self.motion = None;
                self.is_first_view = false;
            }
            camera.confine(scene.bounds());
            props.camera.current.set(*camera);
            let paint = |scene: &Scene, camera: &Camera, emphasis: &Emphasis| {
                if let Some(mut canvas) = Canvas::begin(&element, camera, theme.background()) {
                    Picture { scene, emphasis, theme, area: camera.area().grown(8), zoom: camera.zoom }
                        .paint(&mut canvas);
                }
            };
            match self.motion.as_mut().and_then(|motion| motion.frame(scene, camera, &self.emphasis)) {
                Some((scene, camera, emphasis)) => paint(scene, &camera, &emphasis),
                None => {
                    self.motion = None;
                    paint(scene, camera, &self.emphasis);
                }
            }
        } else {
            self.motion = None;
        }
        if let Some(minimap) = self.minimap.cast().filter(|_| std::mem::take(&mut self.needs_minimap)) {
            Minimap::new(scene.bounds()).paint(&minimap, scene, theme);
        }
        if std::mem::take(&mut self.needs_mark) {
            #[derive(Serialize)]
            struct Options {
                detail: Detail,
            }
            #[derive(Serialize)]
            struct Detail {
                ops: u32,
                step: u32,
            }
            let options = Options { detail: Detail { ops: drawing.ops as u32, step: drawing.step as u32 } };
            mark("irscope:drawn", serde_wasm_bindgen::to_value(&options).unwrap_throw());
        }
    }

    fn hit(&self, scene: &Scene, spot: CanvasPoint) -> Option<Hit> {
        scene.hit(self.camera.point(spot), (5.0 / self.camera.zoom.max(0.25)).ceil() as i32)
    }

    /// Follows a pointer that is not down. Tells whether it has come upon something else.
    fn point_at(&mut self, ctx: &Context<Self>, scene: &Scene, spot: Option<CanvasPoint>) -> bool {
        let pointed = spot.and_then(|spot| Some((self.hit(scene, spot)?, spot)));
        let target = |pointed: Option<(Hit, CanvasPoint)>| pointed.map(|(hit, _)| hit.target());
        let is_new = target(pointed) != target(self.pointed);
        if is_new {
            self.pointed = pointed;
            ctx.props().request(Request::Hover(target(pointed).map_or(Pick::Nothing, Pick::Graph)));
            self.light(ctx.props(), scene);
            self.request_frame(ctx);
        }
        is_new
    }

    fn click(&mut self, props: &GraphProps, scene: &Scene, spot: CanvasPoint, extends: bool) {
        props.request(match self.hit(scene, spot) {
            Some(Hit::Target(Target::Op(op))) if extends => Request::Stepping(Command::Gather(op)),
            None => Request::Select(Pick::Nothing),
            Some(Hit::Target(target)) => Request::Select(Pick::Graph(target)),
            Some(Hit::Fold(op)) => Request::Fold(op),
            Some(Hit::Stub(value)) => {
                self.jumps.push(self.camera);
                Request::Select(Pick::Link(Target::Value(value)))
            }
        });
    }

    /// One pointer drags. Two drag by their midpoint, and zoom by their distance.
    fn dragged(&mut self, id: i32, to: CanvasPoint) {
        let other = self.pointers.iter().find(|(other, _)| *other != id).map(|&(_, spot)| spot);
        let Some((_, last)) = self.pointers.iter_mut().find(|(pointer, _)| *pointer == id) else { return };
        let from = std::mem::replace(last, to);
        let apart = |a: CanvasPoint, b: CanvasPoint| (a.0 - b.0).hypot(a.1 - b.1);
        self.travel += apart(from, to);
        let share = if other.is_some() { 0.5 } else { 1.0 };
        self.camera.drag(((to.0 - from.0) * share, (to.1 - from.1) * share));
        if let Some(other) = other {
            let midpoint = ((to.0 + other.0) / 2.0, (to.1 + other.1) / 2.0);
            self.camera.zoom_at(midpoint, apart(to, other).max(1.0) / apart(from, other).max(1.0));
        }
    }

    /// A trackpad's pinch arrives as a wheel with Ctrl held.
    fn wheel(&mut self, event: &WheelEvent) {
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 24.0 };
        let dx = event.delta_x() * unit;
        let dy = event.delta_y() * unit;
        if event.ctrl_key() || event.meta_key() {
            self.camera.zoom_at(spot(event), (-dy.clamp(-25.0, 25.0) / 100.0).exp());
        } else {
            self.camera.drag(if event.shift_key() && dx == 0.0 { (-dy, 0.0) } else { (-dx, -dy) });
        }
    }

    /// Tells whether the key meant something.
    fn key(&mut self, props: &GraphProps, scene: &Scene, event: &KeyboardEvent) -> bool {
        let key = event.key();
        if event.alt_key() && key == "ArrowLeft" {
            return self.jumps.pop().map(|camera| self.camera = camera).is_some();
        }
        let select = |pick| props.request(Request::Select(pick));
        let mut arrow = |direction, by: CanvasPoint| match props.selection.filter(|_| !event.shift_key()) {
            Some(from) => walk(scene, from, direction).into_iter().for_each(|to| select(Pick::Link(to))),
            None => self.camera.drag(by),
        };
        match (key.as_str(), props.selection) {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return false,
            ("ArrowUp", _) => arrow(Direction::Up, (0.0, PAN_STEP)),
            ("ArrowDown", _) => arrow(Direction::Down, (0.0, -PAN_STEP)),
            ("ArrowLeft", _) => arrow(Direction::Left, (PAN_STEP, 0.0)),
            ("ArrowRight", _) => arrow(Direction::Right, (-PAN_STEP, 0.0)),
            ("+" | "=", _) => self.camera.zoom_at(self.camera.middle(), ZOOM_STEP),
            ("-", _) => self.camera.zoom_by(1.0 / ZOOM_STEP, scene.bounds()),
            ("0", _) => self.camera.zoom_at(self.camera.middle(), 1.0 / self.camera.zoom),
            ("f" | "F", _) => self.camera.fit(scene.bounds()),
            ("c" | "C", Some(target)) => {
                _ = scene.node_for(target).map(|node| self.camera.center_on(node.head().center()))
            }
            ("Enter", Some(target)) => fold(props, scene, target),
            ("Enter", None) => {
                let central = central_ops(scene, self.camera.area()).first().and_then(|node| node.op.op());
                select(central.map_or(Pick::Nothing, |op| Pick::Graph(Target::Op(op))));
            }
            ("Escape", _) => select(Pick::Nothing),
            _ => return false,
        }
        true
    }

    /// Beside the pointer, on the side that has more room.
    fn tooltip_style(&self, (x, y): CanvasPoint) -> String {
        let side = |at: f64, size: f64, near: &str, far: &str| match at < size * 0.6 {
            true => format!("{near}:{}px", at as i32 + 14),
            false => format!("{far}:{}px", (size - at) as i32 + 8),
        };
        format!("{};{}", side(x, self.camera.width, "left", "right"), side(y, self.camera.height, "top", "bottom"))
    }
}

"""A loaded show that takes over whatever it can from its previous version."""

from __future__ import annotations

from typing import Any, NamedTuple

from microcosm64.gl.context import Closing, Resource, ResourceGroup
from microcosm64.gl.program import BaseProgram
from microcosm64.gl.target import Surface
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.show import Scene, Show
from microcosm64.show.viewport import Viewport
from microcosm64.timing.span import Span
from microcosm64.tools.studio.dependencies import Dependencies
from microcosm64.tools.studio.fingerprint import Fingerprint


class _LoadedScene(NamedTuple):
    state: dict[str, Any]
    """The scene's attributes. A scene that takes its place shares this very dict."""
    fingerprint: Fingerprint
    """Of the scene as it was made, before its `load`."""


class ReloadableShow(LoadedShow):
    """The old and the new version share what is unchanged. Closing either leaves that open."""

    def __init__(
        self,
        show: Show,
        scale: float | None,
        dependencies: Dependencies,
        before: ReloadableShow | None,
    ) -> None:
        self._dependencies, self._other = dependencies, before
        self._parts: dict[int, ResourceGroup] = {}
        """By the id of the declared object, or of the scene's state, that each belongs to."""
        self.new_parts: set[int] = set()
        self._scenes: list[_LoadedScene] = self._matched(show, before._scenes if before else [])
        with dependencies.listening():
            super().__init__(show, scale)
        if before:
            self.lowered, before._other = dict(before.lowered), self

    def draw_new_scenes(self, output: Surface, now: FrameInfo) -> None:
        """Draw each scene that is new, so that a fault shows while the old one is still there."""
        for span, scene in self.show.scenes.items():
            if id(vars(scene)) in self.new_parts and span != self.show.span_at(now.time):
                for time in self.show._warm_up_times(span)[-1:]:
                    self.draw(output, FrameInfo(time=time))
        if self.new_parts:
            self.draw(output, now)

    def resources(self) -> list[Resource]:
        """Those of its scenes."""
        return [each for part in self._parts.values() for each in part.resources]

    def close(self) -> None:
        other, self._other = self._other, None
        shared = [*other._parts.values(), *other._viewports.values()] if other else []
        own: list[Closing | Viewport] = [*self._viewports.values(), *reversed(self._parts.values())]
        for part in *own, self._resources:
            if part not in shared:
                part.close()
        self._parts, self._viewports = {}, {}
        if other:
            other._other = None

    @staticmethod
    def _matched(show: Show, old: list[_LoadedScene]) -> list[_LoadedScene]:
        scenes = {id(scene): scene for scene in show.scenes.values()}.values()
        kept = [each for each in old if any(vars(scene) is each.state for scene in scenes)]
        unused = [each for each in old if not any(each is other for other in kept)]
        new = [s for s in scenes if not any(vars(s) is each.state for each in kept)]
        # All are fingerprinted before any is changed, since one may hold another.
        for scene, fingerprint in [(scene, Fingerprint(scene)) for scene in new]:
            same = [
                index for index, each in enumerate(unused) if each.fingerprint.matches(fingerprint)
            ]
            if same:
                scene.__dict__ = unused.pop(same[0]).state
            kept.append(_LoadedScene(vars(scene), fingerprint))
        return kept

    def _first_viewport(self) -> Viewport:
        return next(iter(self._other._viewports.values())) if self._other else Viewport()

    def _build_declared(self) -> None:
        for resource in self.show._declared:
            if group := self._group_unless_shared(resource):
                with group.collecting():
                    resource._build()

    def _load(self, scene: Scene) -> None:
        if group := self._group_unless_shared(vars(scene)):
            with group.collecting():
                scene.load()
            # What a program baked during the load is out of date once its GLSL changes.
            for each in group.resources:
                for file in each.files if isinstance(each, BaseProgram) and each._has_run else ():
                    self._dependencies.add(file, type(scene).__module__)

    def _group_unless_shared(self, owner: object) -> ResourceGroup | None:
        if self._other and id(owner) in self._other._parts:
            self._parts[id(owner)] = self._other._parts[id(owner)]
            return None
        self.new_parts.add(id(owner))
        group = self._parts[id(owner)] = ResourceGroup()
        return group

    def _draw_scene(self, span: Span, output: Surface, info: FrameInfo, index: int | None) -> None:
        group: Any = self._parts[id(vars(self.show.scenes[span]))]
        with group.collecting():
            super()._draw_scene(span, output, info, index)

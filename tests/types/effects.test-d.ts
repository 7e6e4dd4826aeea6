import { defineMaterial, definePass, defineSurface } from 'tickstage/effects';
import { expectTypeOf, test } from 'vitest';

test('the values of materials and passes have the types of their defaults', () => {
  const fog = defineSurface({ name: 'fog', width: 1, height: 1 });
  const uniforms = { wind: [0, 0], glow: { color: 0 }, lit: true, mask: { surface: fog } } as const;
  const material = defineMaterial({ name: 'a', fragment: '', uniforms, params: { level: 0 }, margin: 'level' });
  expectTypeOf(material.with({ wind: [1, 2], glow: 0xffffff, lit: false, mask: fog, level: 3 })).toEqualTypeOf(
    material,
  );
  // @ts-expect-error A vec2 has two numbers.
  material.with({ wind: [1, 2, 3] });
  // @ts-expect-error There is no such param.
  material.with({ levle: 1 });
  // @ts-expect-error The margin names a param.
  defineMaterial({ name: 'a', fragment: '', params: { level: 0 }, margin: 'width' });
  // @ts-expect-error A float is a number.
  definePass({ name: 'a', fragment: '', uniforms: { size: 1 } }).with({ size: true });
});

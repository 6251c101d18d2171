import type { Expr } from "./ir.ts";

export interface Scope {
  readonly names: Map<string, Binding>;
  readonly parent?: Scope;
  readonly path: string;
  /** It lies within the text of the test that is being read. */
  readonly isInTest?: boolean;
}

export interface Binding {
  value?: Expr;
  /** Gives the value on first use. */
  compute?: () => Expr;
  /** A fixture or an RSpec `let`: `value` is a function that runs once a test, on first use. */
  isFixture?: boolean;
  /** How many guards and callbacks were open around its declaration. A write from further in may not happen. */
  readonly depth: number;
}

export function scopeIn(parent: Scope, isInTest = parent.isInTest): Scope {
  return { names: new Map(), parent, path: parent.path, isInTest };
}

export function bindingOf(scope: Scope | undefined, name: string): Binding | undefined {
  for (let at = scope; at; at = at.parent) {
    const binding = at.names.get(name);
    if (binding) return binding;
  }
  return undefined;
}

export function boundValue(binding: Binding | undefined): Expr | undefined {
  if (binding?.compute) {
    const { compute } = binding;
    // Cleared first, so that a definition which names itself ends.
    binding.compute = undefined;
    binding.value = compute();
  }
  return binding?.value;
}

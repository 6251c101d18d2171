/** What can be told of a language's files without parsing them. */
export interface LanguageManifest {
  readonly extensions: readonly string[];
  /** The extensions of other files that hold its code among their markup. */
  readonly embeddedIn?: readonly string[];
  /** The name under which ast-grep knows a file's grammar, where that is built in and not the language's own name. */
  builtInGrammar?(path: string): string;
  /** The file names that its runners find by default. */
  readonly discovered: RegExp;
  /** Files that some of its runners find by their folder alone, and the text that shows such a runner in use. */
  readonly wholeFolder?: { readonly files: RegExp; readonly runners: RegExp };
  /** A test's definition, with its title in the group `title` or `name`. */
  readonly testDefinition: RegExp;
  /** Text that shows that a file outside the test folders holds tests or their helpers. */
  readonly testCode?: RegExp;
  /** Its unit tests share their files with the source. */
  readonly hasInlineTests?: boolean;
  /** The files of a folder see each other's names, and a method is declared beside its type. */
  readonly hasFolderScope?: boolean;
  /** Code is often loaded by its name, with no import. */
  readonly autoloads?: boolean;
  /** The files that a runner loads for all the tests of their folder. */
  readonly setUpFiles?: readonly string[];
  /** The folders in which its tools keep other people's code, or their own output. */
  readonly foreignFolders?: readonly string[];
  /** Files that list dependencies without declaring a package, by their name. */
  readonly dependencyLists?: RegExp;
  /** The files that declare a package, each with a pattern whose first group is the package's name. */
  readonly packageFiles?: Readonly<Record<string, RegExp>>;
  /** The ways in which its code can ask whether it runs under test. */
  signs(): Promise<{ readonly signs: readonly import("./signs.ts").Sign[] }>;
  dependencies(): Promise<{ readonly readers: readonly import("./dependencies.ts").DependencyReader[] }>;
  probes(): Promise<{ readonly probes: import("./probes.ts").LanguageProbes }>;
  /** Writes the test file that `verify` offers for a source file with no test. */
  stub?(): Promise<{ stub(subject: import("./stub.ts").StubSubject): import("./stub.ts").Stub }>;
}

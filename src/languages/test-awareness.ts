/** A cheap first look for code that may ask whether it runs under test. */
export const MAY_DETECT =
  /test|spec|jest|mocha|jasmine|junit|surefire|mock|cypress|jsdom|karma|typeof|global|window|deps|go-build|webdriver|worker|ava_/i;

/** Build scripts and tool settings, whose job it is to know about the tests. */
export const TOOLING =
  /(?:^|\/)(?:[\w.-]*\.(?:config|conf|setup|workspace)\.\w+|\.\w+rc\.\w+|(?:gulp|grunt|nox|mage)file\.\w+|setup\.py|build\.rs|setupTests\.\w+|[^/]*\.(?:rake|gradle\.kts))$|^(?:scripts|tools|config\/(?:environments|initializers)|\.[\w-]+)\/|(?:^|\/)(?:__mocks__|test[-_]?(?:utils?|helpers?|support|data|kit)|pytest_\w+|rspec|minitest)(?:\/|\.\w+$)/i;

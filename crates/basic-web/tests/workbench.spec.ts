import { readFileSync } from "node:fs";

import { expect, type Page } from "@playwright/test";

import { button, chooseFile, DOUBLER, downloaded, editor, MACHINES, output, PHONE, REPOSITORY, test } from "./support";

const SQUARES = '10 FOR I=1 TO 3\n20 GOSUB 50\n30 NEXT I\n40 PRINT "SUM";S:END\n50 S=S+I*I\n60 RETURN\n';

async function retype(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** A word can be several tokens, as GOTO is on the CoCo. */
async function joined(page: Page, selector: string): Promise<string> {
  return (await page.locator(selector).allTextContents()).join("");
}

async function showTab(page: Page, name: string): Promise<void> {
  await page.getByRole("tab", { name }).click();
}

test("a first visit shows the bundled games, a key from playing", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench());
  await expect(page.locator(".games a")).toHaveCount(sandbox.run("demo").trim().split("\n").length - 2);
  await page.getByRole("link", { name: /catch a horse/i }).press("Enter");
  await expect(output(page)).toContainText("CORRAL");
  await page.goBack();
  await expect(page.getByRole("heading", { name: /^Games/ })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Your programs" })).toHaveCount(0);
});

for (const machine of MACHINES) {
  test(`${machine}: a listing is coloured, edited and run from the keyboard`, async ({ page, sandbox }) => {
    await page.goto(sandbox.workbench(DOUBLER, machine));
    await expect(output(page)).toContainText("NUMBER");
    await expect.poll(() => joined(page, ".token-keyword")).toBe("PRINTINPUTPRINTGOTO");
    await expect(page.locator(".facts")).toHaveText(/^4 lines · [\d,]+ bytes free$/);
    await page.keyboard.press("Control+Shift+Enter");
    await page.keyboard.type('5 PRINT "EDITED"\n');
    await page.keyboard.press("Control+Enter");
    await expect(output(page)).toContainText(/EDITED\s+NUMBER/);
    await page.keyboard.type("6\n");
    await expect(output(page)).toContainText(/TWICE ?12/);
  });
}

for (const [machine, expression] of Object.entries({ c64: "FRE(0)+65536", coco: "MEM" })) {
  test(`${machine}: the bytes free are the machine's own figure`, async ({ page, sandbox }) => {
    await page.goto(sandbox.workbench(`10 PRINT ${expression}`, machine));
    await expect(output(page)).toContainText(/READY|OK/);
    const printed = Number(/\d{5}/.exec(await output(page).innerText())?.[0]);
    await expect(page.locator(".facts")).toContainText("bytes free");
    const shown = Number(/([\d,]+) bytes/.exec(await page.locator(".facts").innerText())?.[1]?.replace(",", ""));
    // A running program has a few bytes on the stack.
    expect(Math.abs(shown - printed)).toBeLessThan(16);
  });
}

test("a finding comes as one types, and one click repairs it", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench("10 END", "c64"));
  await retype(page, '10 PRINT "£ π":G0TO 20\n20 END');
  await expect.poll(() => joined(page, ".cm-lintRange")).toBe("G0TO");
  await button(page, "Repair").click();
  await expect(editor(page)).toContainText('"£ π":GOTO 20');
  await expect(page.getByText("No errors or likely misprints.")).toBeVisible();
});

test("completion and the palette type what the machine reads", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench("10 rem", "c64"));
  await retype(page, "10 print as");
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: /^asc/ }).click();
  await page.keyboard.type('("');
  await showTab(page, "Symbols");
  await button(page, "{clr}").click();
  await expect(editor(page)).toBeFocused();
  await page.keyboard.type('")');
  await button(page, "Run").click();
  await expect(output(page)).toContainText("147");
});

test("a breakpoint, steps each way, variables, the stack and the heat", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench(SQUARES));
  await expect(output(page)).toContainText("SUM 14");
  await expect(page.locator(".heat").filter({ hasText: "%" })).not.toHaveCount(0);
  await page.locator(".margin:visible").nth(4).click();
  await button(page, "Run").click();
  const [statement, variables] = [page.locator(".statement mark"), page.locator(".variables")];
  await expect(statement).toHaveText("S=S+I*I");
  await expect(page.locator(".row-present")).toHaveText("50 S=S+I*I");
  await button(page, "Continue").click();
  await expect(variables).toHaveText("I2S1");
  await button(page, "Step").click();
  await expect(variables).toHaveText("I2S5");
  await button(page, "Step back").click();
  await expect(variables).toHaveText("I2S1");
  await page.getByLabel("Expression").fill("I*100+S");
  await page.keyboard.press("Enter");
  await expect(page.locator("output")).toHaveText("= 201");
  await showTab(page, "Stack");
  await expect(page.locator(".stack li")).toHaveText([/GOSUB from line 20/, /FOR I = 2 TO 3/]);
  await button(page, "Step out").click();
  await expect(statement).toHaveText("NEXT I");
  await button(page, "Back to a breakpoint").click();
  await expect(statement).toHaveText("S=S+I*I");
  await page.locator(".breakpoint").click();
  await button(page, "Continue").click();
  await expect(output(page)).toContainText("SUM 14");
  await showTab(page, "Profile");
  await expect(page.getByRole("row", { name: /^line 50/ })).toBeVisible();
});

test("an error is explained, and a step back goes to its statement", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench("10 A=1\n20 B=A/(A-1)", "c64"));
  await expect(page.getByRole("alert")).toContainText(/DIVISION BY ZERO.*line 20/);
  await expect(page.locator(".row-failed")).toContainText("20 B=");
  await button(page, "Step back").click();
  await expect(page.locator(".statement mark")).toHaveText("B=A/(A-1)");
});

test("a line that a Sinclair would refuse is named, and another machine can be chosen", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench("10 A=42\n20 PRINT A", "zx81"));
  await expect(page.getByRole("alert")).toContainText("would refuse line 10");
  await page.getByRole("combobox", { name: "Machine" }).selectOption("mc10");
  await expect(output(page)).toContainText("42");
});

test("a tape is dropped, a text pasted, and a bad file gets the command line's message", async ({ page, sandbox }) => {
  sandbox.run("convert", sandbox.write("hello.bas", '10 PRINT "FROM TAPE"'), "hello.tap", "-m", "spectrum");
  await page.goto(sandbox.workbench("10 REM MINE"));
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "hello.tap"));
      return transfer;
    },
    [...readFileSync(sandbox.path("hello.tap"))],
  );
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await expect(output(page)).toContainText("FROM TAPE");
  await expect(page.getByRole("combobox", { name: "Machine" })).toHaveValue("spectrum");

  await chooseFile(
    page,
    button(page, "Open"),
    sandbox.write("cut.tap", readFileSync(sandbox.path("hello.tap")).subarray(0, 30)),
  );
  const message = await page.getByRole("dialog").getByRole("alert").innerText();
  expect(message).toMatch(/^cut\.tap: ./);
  expect(() => sandbox.run("list", "cut.tap")).toThrow(message);
  await page.keyboard.press("Escape");

  await button(page, "basic-run").click();
  await expect(page.locator(".works b")).toHaveText(["hello", "game"]);
  await button(page, "Paste a listing").click();
  await page.keyboard.insertText('10 POKE 53280,0:PRINT "PASTED"');
  await button(page, "Open").click();
  await expect(output(page)).toContainText("PASTED");
  await expect(page.getByRole("combobox", { name: "Machine" })).toHaveValue("c64");
});

test("a scan is reviewed, changed and played, and its errata come out", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench());
  await button(page, "Rescue a scan").click();
  await page.keyboard.insertText('10 PRINT "START"\n20 F0R I=1 TO 3\n30 PRINT (I*7\n40 NEXT I\n50 PRINT "DONE"\n');
  await page.getByLabel("Machine").selectOption("coco");
  await button(page, "Repair it").click();
  const [question, repairs] = [page.getByRole("region", { name: "In doubt" }), page.locator(".repairs")];
  await expect(repairs.locator("pre").first()).toHaveText("20 F0R I=1 TO 3");
  await expect(repairs.getByLabel("Line 20")).toHaveValue("20 FOR I=1 TO 3");
  await question.getByLabel("Line 30").fill("30 PRINT (I*7)");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Nothing is in doubt.")).toBeVisible();
  await repairs.getByLabel("Line 20").fill("20 FOR I=1 TO 4");
  await button(page, "Play the repaired listing").click();
  await expect(output(page)).toContainText(/28\s+DONE/);
  await button(page, "Share").click();
  expect(String(await downloaded(page, button(page, "Errata")))).toContain("corrected: 30 PRINT (I*7)");
});

test("pictures of pages are read, reviewed under their strips, and played", async ({ page, sandbox }) => {
  const pages = ['10 PRINT "START"\n20 FOR K=1 TO 3\n30 PRINT (K*7\n', '40 NEXT K\n50 PRINT "DONE"\n60 END\n'];
  const pictures = pages.map((lines, index) => {
    const name = `page${String(9 + index)}.png`;
    sandbox.run(sandbox.write("page.bas", `1 LIST 10-\n${lines}`), "-m", "c64", "--headless", "--screenshot", name);
    return sandbox.path(name);
  });
  await page.goto(sandbox.workbench());
  await button(page, "Rescue a scan").click();
  await page.getByLabel("Machine").selectOption("c64");
  await chooseFile(page, button(page, /Choose pictures/), pictures.toReversed());
  await expect(page.getByRole("listitem").filter({ hasText: ".png" }).first()).toHaveText("page9.png");
  await button(page, "Read it").click();
  const question = page.getByRole("region", { name: "In doubt" });
  await expect(question.getByRole("img", { name: "30 PRINT (K*7" })).toHaveAttribute("title", "Page 1, row 3", {
    timeout: 30_000,
  });
  await question.getByLabel("Line 30").fill("30 PRINT K*7");
  await page.keyboard.press("Enter");
  await button(page, "Play the repaired listing").click();
  await expect(output(page)).toContainText(/21\s+DONE/);

  await page.goto(`${sandbox.publish(DOUBLER, "c64")}#home`);
  await chooseFile(page, button(page, "Open a file"), pictures);
  await expect(page.getByRole("alert")).toContainText("A published page cannot read pictures");
});

test("a keyword is explained, and a listing is renumbered in place and crunched as a copy", async ({
  page,
  sandbox,
}) => {
  await page.goto(sandbox.workbench("1 REM COUNT\n2 N = N + 1\n3 IF N < 5 THEN 2\n4 POKE 53280,N\n5 PRINT N\n", "c64"));
  await editor(page).getByText("53280", { exact: true }).hover();
  await expect(page.locator(".explanation")).toContainText(/border/i);
  await showTab(page, "Rewrite");
  await page.getByLabel("First line").fill("100");
  await button(page, "Renumber").click();
  await expect(editor(page)).toContainText("120 IF N < 5 THEN 110");
  await button(page, "Crunch a copy").click();
  await expect(page.getByLabel("Title")).toHaveValue("game crunched");
  await expect(editor(page)).toContainText("N=N+1:IFN<5THEN");
  await expect(output(page)).toContainText(/5\s+READY/);
});

test("a computed jump stops a renumbering until it is forced", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench("1 INPUT N\n2 GO TO N*2\n", "spectrum"));
  await showTab(page, "Rewrite");
  await button(page, "Renumber").click();
  await expect(page.locator(".outcome")).toContainText(/line 2/i);
  await expect(editor(page)).toContainText("2 GO TO N*2");
  await button(page, "Do it anyway").click();
  await expect(editor(page)).toContainText("20 GO TO N*2");
});

test("two listings stand side by side as diff sees them", async ({ page, sandbox }) => {
  const [sound, bugged] = ["", ".bugged"].map((name) => `${REPOSITORY}/listings/fox-and-geese${name}.bas`) as [
    string,
    string,
  ];
  await page.goto(`${sandbox.workbench()}#demo=fox-and-geese`);
  await button(page, "Pause").click();
  await button(page, "Compare").click();
  await expect(page.getByText("They are the same program.")).toBeVisible();
  await chooseFile(page, button(page, "A file"), bugged);
  const changes = /\d+ changes/.exec(sandbox.runForDifferences(bugged, sound))?.[0] ?? "none";
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText(changes);
  await expect(page.locator(".comparison .new mark").first()).toBeVisible();
  expect((await page.locator(".comparison .new").first().boundingBox())?.width).toBeGreaterThan(400);
});

test("a program goes out as text, a tape, its sound, a page and a link", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench(DOUBLER, "spectrum"));
  await showTab(page, "Notes");
  await page.getByLabel("Notes, for its published page").fill("Type a number.");
  await button(page, "Share").click();
  expect(String(await downloaded(page, button(page, "Listing")))).toBe(DOUBLER);
  sandbox.run("convert", "game.bas", "game.tap", "-m", "spectrum");
  expect(await downloaded(page, button(page, ".tap tape"))).toEqual(readFileSync(sandbox.path("game.tap")));
  await button(page, "Play the tape").click();
  await expect
    .poll(() => page.locator("audio").evaluate((audio: HTMLAudioElement) => audio.duration))
    .toBeGreaterThan(5);
  await button(page, "Copy a link").click();
  const link = await page.getByLabel("Link").inputValue();
  const published = await downloaded(page, button(page, "Download the page"));
  sandbox.publish(DOUBLER, "spectrum", ["--notes", sandbox.write("notes", "Type a number.")]);
  expect(published.equals(readFileSync(sandbox.path("game.html")))).toBe(true);

  await page.keyboard.press("Escape");
  await retype(page, "10 REM MY OWN WORK");
  await page.goto(link);
  await expect(editor(page)).toContainText("TWICE");
  await page.goto(link.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await page.locator(".works a").last().click();
  await expect(editor(page)).toHaveText("10 REM MY OWN WORK");
});

test("work survives a reload, and two tabs do not write over each other", async ({ page, context, sandbox }) => {
  await page.goto(sandbox.workbench("10 REM", "generic"));
  await retype(page, "10 REM FIRST");
  await page.reload();
  await expect(editor(page)).toHaveText("10 REM FIRST");
  const other = await context.newPage();
  await other.goto(page.url());
  await retype(other, "10 REM THERE");
  await page.waitForFunction(() => JSON.stringify(localStorage).includes("THERE"));
  await retype(page, "10 REM HERE");
  await expect(page.getByText(/Another tab/)).toBeVisible();
  await Promise.all([page.reload(), other.reload()]);
  await expect(editor(page)).toHaveText("10 REM HERE");
  await expect(editor(other)).toHaveText("10 REM THERE");
});

test("a full storage is said, and the work stays in the page", async ({ page, sandbox }) => {
  await page.goto(sandbox.workbench("10 REM", "generic"));
  await expect(editor(page)).toBeVisible();
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler-${String(size)}`, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await retype(page, `10 REM ${"PRECIOUS ".repeat(6)}`);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await button(page, "basic-run").click();
  await page.locator(".works a").click();
  await expect(editor(page)).toContainText("PRECIOUS");
});

test("the theme follows the system until it is changed", async ({ page, sandbox }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(sandbox.workbench());
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(22, 22, 26)");
  await button(page, "Light or dark").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(245, 241, 232)");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a new program is typed, run and stepped, a pane at a time", async ({ page, sandbox }) => {
    await page.goto(sandbox.workbench());
    await button(page, "New program").tap();
    await button(page, /^Commodore 64/).tap();
    await retype(page, '10 PRINT "PHONE"\n20 A=A+1:GOTO 20');
    await button(page, "Run").tap();
    await expect(output(page)).toContainText("PHONE");
    await expect(editor(page)).toBeHidden();
    await button(page, "Debugger").tap();
    await button(page, "Step").tap();
    await expect(page.locator(".statement")).toContainText("20 A=A+1");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});

for (const [machine, name, extension] of [
  ["c64", ".tap tape of pulses", "tap"],
  ["mbasic", "tokenised .bas file", "tokenised"],
] as const) {
  test(`a ${name} goes out as convert writes it`, async ({ page, sandbox }) => {
    await page.goto(sandbox.workbench(DOUBLER, machine));
    await button(page, "Share").click();
    sandbox.run("convert", "game.bas", "converted", "--to", extension, "-m", machine);
    expect(await downloaded(page, button(page, name))).toEqual(readFileSync(sandbox.path("converted")));
  });
}

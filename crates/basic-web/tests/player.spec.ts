import { statSync } from "node:fs";

import { expect } from "@playwright/test";

import { button, clock, DOUBLER, downloaded, editor, MACHINES, output, PHONE, test, WITH_SCREEN } from "./support";

/** Says which way the CoCo's joystick is pushed. */
const JOYSTICK =
  '10 PRINT "READY"\n20 X=JOYSTK(0)\n30 IF X<9 THEN PRINT@64,"WEST"\n40 IF X>54 THEN PRINT@96,"EAST"\n50 GOTO 20\n';

for (const machine of MACHINES) {
  test(`${machine}: a page starts by itself, and takes the keyboard`, async ({ page, sandbox }) => {
    await page.goto(sandbox.publish(DOUBLER, machine));
    await expect(output(page)).toContainText("NUMBER");
    await page.keyboard.type("21\n");
    await expect(output(page)).toContainText(/TWICE ?42/);
    expect(statSync(sandbox.path("game.html")).size).toBeLessThan(2_000_000);
  });
}

test("the picture fills the space in proportion, in the machine's colours", async ({ page, sandbox }) => {
  await page.goto(sandbox.publish('10 BORDER 2: PRINT "RED": PAUSE 0', "spectrum"));
  await expect(output(page)).toContainText("RED");
  const canvas = page.locator(".screen canvas");
  const corner = () =>
    canvas.evaluate((it: HTMLCanvasElement) => [...(it.getContext("2d")?.getImageData(0, 0, 1, 1).data ?? [])]);
  await expect.poll(async () => (await corner()).map((level) => level > 128)).toEqual([true, false, false, true]);
  const [picture, space] = [await canvas.boundingBox(), await page.locator(".screen").boundingBox()];
  expect(picture?.height).toBeCloseTo(space?.height ?? 0, 0);
  expect((picture?.width ?? 0) / (picture?.height ?? 0)).toBeCloseTo(4 / 3, 0.7);
  await button(page, "Full screen").click();
  await expect(page.locator(".machine:fullscreen")).toBeVisible();
});

for (const hertz of [30, 144]) {
  test(`the machine keeps its own time on a display of ${String(hertz)} Hz`, async ({ page, sandbox }) => {
    // The page's clock moves only with its frames, and stops at three and a half seconds.
    await page.addInitScript((interval) => {
      let now = 0;
      performance.now = () => now;
      window.requestAnimationFrame = (callback) =>
        window.setTimeout(() => {
          if (now < 3500) callback((now += interval));
          else document.title = "over";
        });
    }, 1000 / hertz);
    await page.goto(sandbox.publish("10 GOTO 10", "generic"));
    await expect(page).toHaveTitle("over");
    expect(await clock(page)).toBe(3);
  });
}

test("fast-forward, pause, rewind and restart", async ({ page, sandbox }) => {
  await page.goto(sandbox.publish('10 INPUT "NAME";N$\n20 PRINT "HELLO ";N$\n30 GOTO 30', "coco"));
  await expect(output(page)).toContainText("NAME");
  await page.keyboard.type("ada\n");
  await button(page, "Fast-forward").click();
  await expect.poll(() => clock(page)).toBeGreaterThan(12);
  await page.keyboard.press("F9");
  await expect(button(page, "Pause")).toHaveAttribute("aria-pressed", "true");
  const paused = await clock(page);
  await button(page, "Rewind").press("Enter");
  await expect.poll(() => clock(page)).toBe(paused - 2);
  await expect(output(page)).toContainText("HELLO ADA");
  await button(page, "Restart").click();
  await expect(output(page)).not.toContainText("HELLO");
});

test("sound begins with the first key, and its pieces lie end to end", async ({ page, sandbox }) => {
  await page.addInitScript(() => {
    const pieces: number[][] = [];
    Object.assign(window, { pieces });
    // The sound card's clock stands still, so that a slow computer cannot let the queue run dry.
    Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => 0 });
    AudioBufferSourceNode.prototype.start = function (this: AudioBufferSourceNode, when = 0) {
      const samples = this.buffer?.getChannelData(0) ?? [];
      pieces.push([Math.round(when * 44_100), samples.length, Math.max(...samples)]);
    };
  });
  await page.goto(sandbox.publish('10 PRINT "TONE"\n20 SOUND 100,255:GOTO 20', "coco"));
  await expect(output(page)).toContainText("TONE");
  const pieces = () => page.evaluate(() => Reflect.get(window, "pieces") as [number, number, number][]);
  expect(await pieces()).toEqual([]);
  await page.keyboard.press("a");
  await expect.poll(async () => (await pieces()).length).toBeGreaterThan(1);
  const heard = await pieces();
  expect(heard.slice(1).map(([start]) => start)).toEqual(heard.slice(0, -1).map(([start, length]) => start + length));
  expect(heard[0]?.[2]).toBeGreaterThan(0.05);
});

test("a gamepad steers", async ({ page, sandbox }) => {
  await page.goto(sandbox.publish(JOYSTICK, "coco"));
  await expect(output(page)).toContainText("READY");
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ axes: [1, 0], buttons: [] } as unknown as Gamepad];
  });
  await expect(output(page)).toContainText("EAST");
  await expect(output(page)).not.toContainText("WEST");
});

test("a teletype's paper scrolls, can be selected, and winds back by an answer", async ({ page, sandbox }) => {
  await page.goto(sandbox.publish(`1 FOR I=1 TO 90:PRINT "ROW";I:NEXT\n${DOUBLER}`, "generic"));
  await expect(output(page)).toContainText("NUMBER");
  await page.keyboard.type("4\n");
  await expect(output(page)).toContainText("TWICE 8");
  await page.keyboard.type("5\n");
  await expect(output(page)).toContainText("TWICE 10");
  await expect(page.getByLabel("Type here")).toBeInViewport();
  await button(page, "Rewind").click();
  await expect(output(page)).not.toContainText("TWICE 10");
  await page.keyboard.type("6\n");
  await expect(output(page)).toContainText(/TWICE 8\s+\? 6\s+TWICE 12/);
  await page.locator(".teletype").evaluate((paper) => (paper.scrollTop = 0));
  await page.getByRole("log").dblclick({ position: { x: 8, y: 8 } });
  expect(await page.evaluate(() => getSelection()?.toString().trim())).toBe("ROW");
});

test("a program that prints for ever leaves the page alive, and BREAK stops it", async ({ page, sandbox }) => {
  await page.goto(sandbox.publish('10 PRINT "ON AND ON":GOTO 10', "generic"));
  await expect(output(page)).toContainText("ON AND ON");
  await button(page, "Fast-forward").click();
  await page.keyboard.press("Escape");
  await expect(output(page)).toContainText("BREAK IN 10");
});

test("a title, notes, errata, listing and output are only ever text", async ({ page, sandbox }) => {
  const markup = "</SCRIPT></TITLE><!--<IMG SRC=X><B ID=MARKUP>{{PROJECT}}$&";
  const errata = `printed: 10 END\ncorrected: 10 PRINT "${markup}"\nwhy: ${markup}`;
  const options = [
    "--title",
    markup,
    "--notes",
    sandbox.write("notes", `N${markup}`),
    "--errata",
    sandbox.write("errata", errata),
  ];
  await page.goto(sandbox.publish("10 END", "generic", options));
  await expect(output(page)).toContainText(markup);
  await expect(page).toHaveTitle(markup);
  await expect(page.getByRole("heading")).toHaveText(markup);
  for (const [name, text] of Object.entries({
    Notes: `N${markup}`,
    Listing: `10 PRINT "${markup}"`,
    Errata: errata,
  })) {
    await page.getByRole("tab", { name }).click();
    await expect(page.getByRole("tabpanel")).toHaveText(text);
  }
  await button(page, "Open in the workbench").click();
  await expect(editor(page)).toContainText(markup);
  await expect(page.getByLabel("Title")).toHaveValue(markup);
  await expect(page.locator("img, #MARKUP")).toHaveCount(0);
});

test("what a program saves is there next time, and no other program's", async ({ page, sandbox }) => {
  const game = (name: string): string => {
    const listing = `10 PRINT "${name}":INPUT A\n20 IF A THEN OPEN"O",#-1,"BEST":PRINT#-1,A:CLOSE:PRINT "KEPT":END
30 OPEN"I",#-1,"BEST":INPUT#-1,B:PRINT "BEST";B`;
    return sandbox.publish(listing, "coco", [], name);
  };
  const play = async (name: string, answer: string, expected: string | RegExp): Promise<void> => {
    await page.goto(game(name));
    await expect(output(page)).toContainText(name);
    await page.keyboard.type(`${answer}\n`);
    await button(page, "Fast-forward").click();
    await expect(output(page)).toContainText(expected);
  };
  await play("ONE", "77", "KEPT");
  await play("TWO", "0", /ERROR/);
  await play("ONE", "0", "BEST 77");
  await button(page, "Listing").click();
  await page.getByRole("tab", { name: "Saved files" }).click();
  expect((await downloaded(page, button(page, /^Download BEST/))).includes("77")).toBe(true);
});

test("a program finds the files that were named, and none of its other neighbours", async ({ page, sandbox }) => {
  sandbox.write("WORD.seq", "HELLO\r");
  sandbox.write("SECRET.seq", "PRIVATE\r");
  const listing =
    '10 OPEN 2,8,2,"WORD":INPUT#2,A$:CLOSE 2\n20 OPEN 2,8,2,"SECRET":INPUT#2,B$:CLOSE 2\n30 PRINT "GOT ";A$;"/";B$;"/"';
  await page.goto(sandbox.publish(listing, "c64", ["--include", "WORD.seq"]));
  await expect(output(page)).toContainText("GOT HELLO//");
});

test("a page plays in a sandboxed frame, and says that the workbench has no storage there", async ({
  page,
  sandbox,
}) => {
  sandbox.publish(DOUBLER, "c64");
  sandbox.write("blog.html", '<iframe src="game.html" sandbox="allow-scripts" width="640" height="520"></iframe>');
  await page.goto(sandbox.url("blog.html"));
  const frame = page.frameLocator("iframe");
  await expect(output(frame)).toContainText("NUMBER");
  await frame.getByRole("application").click();
  await page.keyboard.type("8\n");
  await expect(output(frame)).toContainText("TWICE 16");
  await button(frame, "Open in the workbench").click();
  await expect(frame.getByRole("alert")).toContainText("no storage");
  await expect(frame.getByLabel("Title")).toHaveValue("game");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  for (const machine of WITH_SCREEN) {
    test(`${machine}: its own keyboard is on the screen`, async ({ page, sandbox }) => {
      await page.goto(sandbox.publish(DOUBLER, machine));
      await expect(output(page)).toContainText("NUMBER");
      const keyboard = page.getByRole("group", { name: "Keyboard" });
      for (const label of ["3", "7", /^(ENTER|RETURN|NEW ?LINE)$/]) await button(keyboard, label).tap();
      await expect(output(page)).toContainText(/TWICE ?74/);
      await expect(keyboard).toBeInViewport({ ratio: 1 });
    });
  }

  test("a shift key holds for the next key only", async ({ page, sandbox }) => {
    await page.goto(sandbox.publish('10 INPUT "SAY";A$:PRINT "SAID ";A$', "c64"));
    await expect(output(page)).toContainText("SAY");
    const keyboard = page.getByRole("group", { name: "Keyboard" });
    for (const label of ["SHIFT", "4", "4", "RETURN"]) await button(keyboard, label).first().tap();
    await expect(output(page)).toContainText("SAID $4");
  });

  test("the pad steers", async ({ page, sandbox }) => {
    await page.goto(sandbox.publish(JOYSTICK, "coco"));
    await expect(output(page)).toContainText("READY");
    await page.getByLabel("Direction pad").hover({ position: { x: 12, y: 62 } });
    await page.mouse.down();
    await expect(output(page)).toContainText("WEST");
  });

  test("the teletype takes the phone's own keyboard", async ({ page, sandbox }) => {
    await page.goto(sandbox.publish(DOUBLER, "generic"));
    await output(page).tap();
    await page.keyboard.insertText("9");
    await page.keyboard.press("Enter");
    await expect(output(page)).toContainText("TWICE 18");
  });
});

test("a teletype types small letters only for a BASIC that keeps them", async ({ page, sandbox }) => {
  for (const [machine, code] of Object.entries({ generic: 65, mbasic: 97 })) {
    await page.goto(sandbox.publish('10 INPUT A$:PRINT "CODE";ASC(A$)\n', machine, [], machine));
    await page.getByLabel("Type here").fill("a");
    await page.keyboard.press("Enter");
    await expect(output(page)).toContainText(`CODE ${String(code)}`);
  }
});

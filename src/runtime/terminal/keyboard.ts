import type { ReadStream } from 'node:tty';
import type { Input } from '../../scenes/scene.js';
import { Listeners } from '../listeners.js';
import { openKeyboard, ownsTerminal, send, terminalCells } from './device.js';
import { capabilitiesIn } from './environment.js';
import { KeyReader } from './keys.js';
import { Answers, LAST_QUESTION, isLastAnswer } from './questions.js';

/** In milliseconds. */
const WAIT = {
  /** For the first answer before drawing without it, and for the remaining answers after the first. */
  firstAnswer: 70,
  otherAnswers: 500,
  /** From a query until the terminal counts as unresponsive, and the maximum part of that wait spent at exit. */
  unresponsive: 1500,
  unresponsiveAtExit: 400,
  /** For a terminal that has answered before, and so will answer again even over a slow link. */
  knownAnswer: 30_000,
  /** For input in flight from a terminal that never answers, so that DA1 cannot mark its end. */
  strayInput: 30,
  /** For the byte after ESC: normally, and while answers are expected. */
  escape: 40,
  escapeOrAnswer: 350,
};

export interface KeyboardHandlers {
  onInput(input: Input): void;
  /** Called when a round of answers is complete. Any questions that it asks extend the current wait. */
  onAnswered(): void;
  onHangUp(): void;
}

/** Reads all input from the terminal: keys, mouse events and answers to queries. */
export class Keyboard {
  readonly answers = new Answers(capabilitiesIn(process.env));
  private readonly listeners = new Listeners();
  private stream: ReadStream | undefined;
  private openRounds = 0;
  private askedAt = -Infinity;
  private hasAnswered = false;
  private isGone = false;
  private readonly waits = new Set<() => void>();

  constructor(private readonly handlers: KeyboardHandlers) {}

  get isHeld(): boolean {
    return this.stream?.isRaw === true;
  }

  get isAwaitingAnswers(): boolean {
    return this.openRounds > 0 && !this.isGone;
  }

  /** Switches to raw mode, if this process is in the foreground, and returns whether it did. */
  hold(): boolean {
    if (!ownsTerminal()) return false;
    // Turn raw mode off first, since Node's cached mode is stale if a shell changed it while the job was stopped.
    (this.stream ??= this.open())?.setRawMode(false).setRawMode(true).resume();
    return this.isHeld;
  }

  /** Waits only briefly. Answers that arrive later are still processed. */
  async awaitAnswers(): Promise<void> {
    await this.answered(WAIT.firstAnswer);
    if (this.hasAnswered) await this.answered(WAIT.otherAnswers);
  }

  /** Consumes answers and other input still in flight, which would otherwise reach the shell. */
  async drain(): Promise<void> {
    if (!this.isHeld) return;
    const untilUnresponsive = this.askedAt + WAIT.unresponsive - performance.now();
    if (!this.hasAnswered) await this.answered(Math.min(untilUnresponsive, WAIT.unresponsiveAtExit));
    if (!this.hasAnswered) return new Promise((resolve) => setTimeout(resolve, WAIT.strayInput));
    this.startRound('');
    await this.answered(WAIT.knownAnswer);
  }

  release(): void {
    if (this.isHeld) this.stream!.setRawMode(false).pause();
  }

  dispose(): void {
    this.release();
    this.listeners.removeAll();
    if (this.stream !== process.stdin) this.stream?.destroy();
  }

  startRound(questions: string): void {
    this.openRounds++;
    this.askedAt = performance.now();
    void send(questions + LAST_QUESTION);
  }

  private async answered(milliseconds: number): Promise<void> {
    if (!this.isAwaitingAnswers) return;
    await new Promise<void>((resolve) => {
      const end = () => {
        clearTimeout(timer);
        this.waits.delete(end);
        resolve();
      };
      const timer = setTimeout(end, Math.max(0, milliseconds));
      this.waits.add(end);
    });
  }

  private endWaits(): void {
    for (const end of this.waits) end();
  }

  private open(): ReadStream | undefined {
    const stream = openKeyboard();
    if (!stream) return undefined;
    const reader = new KeyReader({
      onInput: (input) => this.handlers.onInput(input),
      onAnswer: (answer) => this.take(answer),
      escapeTimeout: () => (this.isAwaitingAnswers ? WAIT.escapeOrAnswer : WAIT.escape),
    });
    const hangUp = () => {
      this.isGone = true;
      this.endWaits();
      this.handlers.onHangUp();
    };
    this.listeners
      .add(stream, 'data', (bytes: Buffer) => reader.read(bytes.toString('latin1')))
      .add(stream, 'end', hangUp)
      .add(stream, 'error', hangUp);
    return stream;
  }

  private take(answer: string): void {
    if (!this.isAwaitingAnswers) return;
    this.hasAnswered = true;
    this.answers.read(answer, terminalCells());
    if (!isLastAnswer(answer) || --this.openRounds > 0) return;
    this.handlers.onAnswered();
    if (this.openRounds === 0) this.endWaits();
  }
}

// The 76 style variables that a host may give a view. The SDK rejects any other name.

type Pair = [light: string, dark: string];

const COLORS: Record<string, Record<string, Pair>> = {
  background: {
    primary: ["#ffffff", "#1f1f21"],
    secondary: ["#f5f5f4", "#2a2a2d"],
    tertiary: ["#ebebe9", "#353539"],
    inverse: ["#1b1b1d", "#f4f4f3"],
    ghost: ["#ffffff00", "#1f1f2100"],
    info: ["#e5effc", "#1c3050"],
    danger: ["#fdeaea", "#4a2122"],
    success: ["#e4f4e8", "#193a26"],
    warning: ["#fcf1d9", "#423212"],
    disabled: ["#f5f5f480", "#2a2a2d80"],
  },
  text: {
    primary: ["#1b1b1d", "#f4f4f3"],
    secondary: ["#4a4a4f", "#c4c4c7"],
    tertiary: ["#6b6b71", "#a0a0a6"],
    inverse: ["#ffffff", "#1b1b1d"],
    ghost: ["#6b6b71", "#a0a0a6"],
    info: ["#1a56b0", "#8fbaf8"],
    danger: ["#b3232a", "#f59a9a"],
    success: ["#1c6b38", "#7fd39b"],
    warning: ["#7d5300", "#eac065"],
    disabled: ["#88888e", "#85858b"],
  },
  border: {
    primary: ["#cfcfcc", "#505056"],
    secondary: ["#dfdfdc", "#414146"],
    tertiary: ["#ebebe9", "#353539"],
    inverse: ["#505056", "#cfcfcc"],
    ghost: ["#cfcfcc00", "#50505600"],
    info: ["#7aa7e8", "#4677bd"],
    danger: ["#e58b8d", "#b35455"],
    success: ["#7cbf91", "#40915c"],
    warning: ["#d9b25a", "#a17c2b"],
    disabled: ["#cfcfcc80", "#50505680"],
  },
  ring: {
    primary: ["#2a6cd6", "#79abf5"],
    secondary: ["#6b6b71", "#a0a0a6"],
    inverse: ["#ffffff", "#1b1b1d"],
    info: ["#2a6cd6", "#79abf5"],
    danger: ["#d0343b", "#f08585"],
    success: ["#28884a", "#67c587"],
    warning: ["#b07a0c", "#e0b04a"],
  },
};

/** Size and line height, in pixels. */
const FONTS: Record<string, Record<string, [number, number]>> = {
  text: { xs: [12, 16], sm: [14, 20], md: [16, 24], lg: [18, 26] },
  heading: { xs: [12, 16], sm: [14, 20], md: [16, 22], lg: [20, 26], xl: [24, 30], "2xl": [28, 34], "3xl": [36, 42] },
};

const OTHERS = {
  "--font-sans": 'Inter, system-ui, "Segoe UI", sans-serif',
  "--font-mono": 'ui-monospace, "SF Mono", Menlo, Consolas, monospace',
  "--font-weight-normal": "400",
  "--font-weight-medium": "500",
  "--font-weight-semibold": "600",
  "--font-weight-bold": "700",
  "--border-radius-xs": "4px",
  "--border-radius-sm": "6px",
  "--border-radius-md": "8px",
  "--border-radius-lg": "10px",
  "--border-radius-xl": "12px",
  "--border-radius-full": "9999px",
  "--border-width-regular": "1px",
  "--shadow-hairline": "0 0 0 1px #0000000f",
  "--shadow-sm": "0 1px 3px #0000001a",
  "--shadow-md": "0 4px 8px -1px #0000001f",
  "--shadow-lg": "0 12px 20px -4px #00000029",
};

/** Colours use `light-dark()`, as real hosts' do, so a view that never sets `color-scheme` gets the light ones. */
export function styleVariables(): Record<string, string> {
  const variables: Record<string, string> = { ...OTHERS };
  for (const [use, colors] of Object.entries(COLORS)) {
    for (const [name, [light, dark]] of Object.entries(colors)) {
      variables[`--color-${use}-${name}`] = `light-dark(${light}, ${dark})`;
    }
  }
  for (const [use, sizes] of Object.entries(FONTS)) {
    for (const [name, [size, lineHeight]] of Object.entries(sizes)) {
      variables[`--font-${use}-${name}-size`] = `${size}px`;
      variables[`--font-${use}-${name}-line-height`] = `${lineHeight}px`;
    }
  }
  return variables;
}

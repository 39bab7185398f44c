// Each player has one of eight pictures, and is drawn everywhere in that picture's colour.

const PICTURE_COLOURS = ["#d1402f", "#2668c4", "#27823f", "#b07400", "#7347b8", "#7a4a2b", "#0d7f8c", "#c93a86"];

export const LETTERS = [..."ABCDEFGH"];

export const pictureColour = (picture) => PICTURE_COLOURS[picture - 1];
export const playerColour = ({ picture }) => pictureColour(picture);

// The name of the picture's symbol in art.svg.
export const pictureArt = (picture) => `card-${LETTERS[picture - 1]}`;

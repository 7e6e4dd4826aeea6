/** The room that `startServer` defines, and that `connectToServer` asks for. */
export const ROOM_NAME = 'tickstage';
/** The one type of Colyseus message that a match uses. */
export const MESSAGE_TYPE = 0;
/** Letters in a room's code. Each stands for five random bits. */
export const CODE_LENGTH = 16;

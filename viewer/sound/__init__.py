"""The sounds of the game, as descriptions and as samples. Nothing here touches an audio device."""

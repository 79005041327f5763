<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="icons" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="icons.png" width="48" height="16"/>
 <tile id="0" type="heart"/>
 <tile id="1" type="lost_heart"/>
 <tile id="2" type="coin"/>
</tileset>
